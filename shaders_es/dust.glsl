// Martian air. Its dust makes the sky butterscotch, and scatters blue forward, round the Sun.
const vec3 HORIZON_SKY = vec3(0.78, 0.5, 0.29);
const vec3 ZENITH_SKY = vec3(0.25, 0.145, 0.085);
const vec3 AUREOLE = vec3(0.5, 0.62, 0.8);

// 1 with the Sun high, and less as its light comes through more dust.
float daylight() {
    return mix(0.3, 1.0, smoothstep(0.0, 0.4, u_sun.y));
}

vec3 sunlight() {
    return 3.3 * vec3(1.0, 0.93, 0.84) * exp(-0.06 * u_haze / (u_sun.y + 0.1));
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

// What lies behind the relief: under the horizon of a model that ends, a darkness that is no
// ground.
vec3 backdrop(vec3 direction) {
    vec3 sky = sky_colour(normalize(vec3(direction.x, max(direction.y, 0.0), direction.z + 1e-6)));
    return u_repeats ? sky : mix(vec3(0.035, 0.026, 0.024), sky, exp(9.0 * min(direction.y, 0.0)));
}
