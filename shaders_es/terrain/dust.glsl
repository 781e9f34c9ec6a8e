// A dusty atmosphere: sky colour, sunlight, skylight and aerial perspective (haze).
//
// As on Mars, dust makes the sky yellowish brown, and scatters blue light forward, round the Sun.
const vec3 HORIZON_SKY = vec3(0.78, 0.5, 0.29);
const vec3 ZENITH_SKY = vec3(0.25, 0.145, 0.085);
const vec3 AUREOLE = vec3(0.5, 0.62, 0.8);

// The factor by which PBR scenes scale this sky and the terrain under it.
const float SKY_LEVEL = 0.95;
// PBR scenes also apply this white balance. Without it, white objects would look brown.
const vec3 WHITE_BALANCE = vec3(0.94, 1.02, 1.22);

// The sky's brightness: 1 when the Sun is high, and less when its light passes through more dust.
float daylight() {
    return mix(0.3, 1.0, smoothstep(0.0, 0.4, u_sun.y));
}

// The direct sunlight. The exposure partly adapts to the Sun's elevation, as an eye does.
vec3 sunlight() {
    return 3.3 * pow(max(u_sun.y / 0.3, 1.0), -0.7) * vec3(1.0, 0.93, 0.84) *
           exp(-0.06 * u_haze / (u_sun.y + 0.1));
}

vec3 skylight() {
    return (0.3 + 0.1 * min(u_haze, 3.0)) * sqrt(daylight()) * vec3(1.1, 0.95, 0.88);
}

vec3 sky_colour(vec3 direction) {
    float angle = acos(clamp(dot(direction, u_sun), -1.0, 1.0));
    vec3 sky = mix(ZENITH_SKY, HORIZON_SKY,
                   exp(-max(direction.y, 0.0) * 3.5 / sqrt(0.15 + 0.85 * u_haze)));
    sky *= daylight() * (0.85 + 0.6 * exp(-angle));
    float glow = exp(-angle * mix(3.0, 6.0, daylight()));
    return mix(sky, 1.6 * mix(AUREOLE, vec3(1.0, 0.9, 0.8), 0.8 * smoothstep(0.1, 0.6, u_sun.y)),
               glow);
}

// The background. Below the horizon it fades to a dark colour, unless the terrain repeats without
// end.
vec3 backdrop(vec3 direction) {
    vec3 sky = sky_colour(normalize(vec3(direction.x, max(direction.y, 0.0), direction.z + 1e-6)));
    return u_repeats ? sky : mix(vec3(0.035, 0.026, 0.024), sky, exp(9.0 * min(direction.y, 0.0)));
}

// Returns the haze along a line of sight: its colour, and its opacity in alpha. The dust lies near
// the ground, so a view from above passes through less of it.
vec4 haze_along(vec3 sight) {
    float size = max(u_size.x, u_size.y);
    float clear = exp(-0.22 * u_haze * length(sight) / (size + 2.0 * abs(sight.y)));
    if (u_repeats) // the farthest copies of the terrain fade out
        clear *= 1.0 - smoothstep(1.6, 3.0, length(sight.xz) / size);
    return vec4(sky_colour(normalize(vec3(sight.x, max(sight.y, 0.0), sight.z + 1e-6))),
                1.0 - clear);
}
