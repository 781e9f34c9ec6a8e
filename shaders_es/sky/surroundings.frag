// Draws the light of the air over the stars, with the glare of the Sun and Moon, and the ground.
#include "frame.glsl"

#include "colour.glsl"
#include "projection.glsl"

uniform sampler2D u_map; // the sky-view table; see scattering.frag
uniform vec4 u_shares;   // xyz: of sunlight, moonlight and airglow; w: the zenith's brightness
uniform vec4 u_sun;      // the direction to the Sun, and in w, the light on the ground
uniform vec4 u_sun_glare_centre;
uniform vec4 u_sun_glare;
uniform vec4 u_moon_glare_centre;
uniform vec4 u_moon_glare;

in vec2 v_screen;

out vec4 o_colour;

vec3 skylight(vec3 direction) {
    float height = max(direction.y, 0.0);
    vec2 flat_sun = u_sun.xz;
    float across = direction.x * flat_sun.y - direction.z * flat_sun.x;
    float azimuth = atan(abs(across), dot(direction.xz, flat_sun) + 1e-12);
    vec3 sunlight = exp2(12.0 * textureLod(u_map, vec2(azimuth / PI, sqrt(height)), 0.0).rgb - 4.0);
    // At night, too, the sky is paler near the horizon, where one looks through more air.
    float low = exp(-6.0 * height);
    vec3 moonlight = mix(vec3(0.5, 1.0, 2.5), vec3(1.6, 2.2, 3.4), low);
    vec3 airglow = mix(vec3(0.62, 0.95, 2.3), vec3(1.9, 2.6, 4.0), low);
    return u_shares.w * (u_shares.x * sunlight + u_shares.y * moonlight + u_shares.z * airglow);
}

// `centre` holds the direction of the light, and in w, its radius in degrees.
vec3 glare(vec3 direction, vec4 centre, vec3 colour) {
    float angle = distance(direction, centre.xyz) / radians(1.0);
    return colour * (2.5 / (centre.w * centre.w + angle * angle) + 0.12 * exp(-angle / 6.0));
}

float hash(vec2 cell) {
    vec2 p = fract(cell * vec2(0.3183099, 0.3678794) + 0.1) * 23.0;
    return fract(p.x * p.y * (p.x + p.y));
}

// Value noise, which fades to its mean where it is finer than the pixels.
float patches(vec2 point, float blur) {
    vec2 cell = floor(point);
    vec2 f = smoothstep(0.0, 1.0, point - cell);
    float noise = mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), f.x),
                      mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), f.x), f.y);
    return (noise - 0.5) * (1.0 - smoothstep(0.3, 1.0, blur));
}

// Returns the colour of a level meadow, which fades into the haze toward the horizon.
vec3 ground(vec3 direction, vec3 haze, float pixel) {
    float down = max(-direction.y, 1e-4);
    vec2 point = direction.xz / down;
    float blur = pixel / (down * down);
    float pattern = patches(0.2 * point, 0.2 * blur) + 0.7 * patches(0.9 * point, 0.9 * blur) +
                    0.5 * patches(4.1 * point, 4.1 * blur);
    // The eye sees no colour in dim light.
    vec3 grass =
        mix(vec3(0.5, 0.62, 0.66), vec3(0.2, 0.32, 0.11), smoothstep(0.002, 0.12, u_sun.w));
    return mix(u_sun.w * grass * (1.0 + 0.3 * pattern), 0.3 * min(haze, 4.0 * u_sun.w),
               0.5 * exp(-28.0 * down));
}

void main() {
    vec3 direction = unproject(to_plane(v_screen));
    float pixel = max(fwidth(direction.y), 1e-9);
    float is_ground = u_surroundings.w * clamp(0.5 - direction.y / pixel, 0.0, 1.0);
    vec3 light = u_surroundings.x > 0.0 ? skylight(direction) : vec3(0.0);

    o_colour = vec4(0.0);
    if (u_surroundings.x > 0.0 && is_ground < 1.0) {
        // If the ground is not drawn, the air is darker below the horizon.
        vec3 air = light * mix(0.12, 1.0, smoothstep(-0.12, 0.0, direction.y)) +
                   glare(direction, u_sun_glare_centre, u_sun_glare.rgb) +
                   glare(direction, u_moon_glare_centre, 0.1 * u_moon_glare.rgb);
        // The opacity makes this close to screen blending: the air adds to what is behind it, but
        // the sum does not pass white.
        vec3 shown = develop(air);
        o_colour = vec4(shown, min(shown.r, min(shown.g, shown.b)));
    }
    if (is_ground > 0.0)
        o_colour = mix(o_colour, vec4(develop(ground(direction, light, pixel)), 1.0), is_ground);
}
