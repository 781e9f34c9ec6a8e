// A procedural environment: a dusty sky, ranges of hills and a sandy plain.
#include "shot.glsl"

#include "noise.glsl"

// dust.glsl needs these three values, which are uniforms in the terrain shaders.
const float u_haze = 0.7;
const bool u_repeats = true;
const vec2 u_size = vec2(1.0);
#include "dust.glsl"

const float SUN_RADIUS = 0.006;
const vec3 SAND = vec3(0.31, 0.155, 0.08);
const vec3 BASALT = vec3(0.12, 0.07, 0.05);

in vec3 v_direction;

out vec4 o_colour;

// Returns the darkness of the plain, as a pattern of sand drifts and stones. `pixel` is the width
// of a pixel on the plain. Each octave of noise fades out before it would alias.
float mottle(vec2 at, float pixel) {
    float dark = 0.35;
    for (int octave = 0; octave < 5; octave++) {
        float noise = value_noise(at, 1024, octave);
        float stones = smoothstep(0.72 - 0.3 * dark, 0.8 - 0.3 * dark, noise) - 0.08;
        dark += (octave < 3 ? 0.13 * noise : 0.1 * noise + 0.4 * stones) *
                (1.0 - smoothstep(0.2, 1.1, pixel));
        at = mat2(3.1, 1.4, -1.4, 3.1) * at;
        pixel *= 3.4;
    }
    return clamp(dark, 0.0, 1.0);
}

// The elevation of a skyline with flat-topped hills. The frequencies are whole numbers, so the
// skyline joins up after a full turn.
float skyline(float azimuth, float seed) {
    vec4 waves = sin(vec4(3.0, 7.0, 13.0, 29.0) * azimuth + seed * vec4(1.0, 2.3, 4.1, 7.7));
    vec4 ripples = sin(vec4(47.0, 83.0, 149.0, 263.0) * azimuth + seed * waves);
    float height =
        dot(waves, vec4(0.5, 0.45, 0.25, 0.1)) + dot(ripples, vec4(0.05, 0.03, 0.015, 0.008));
    return 0.7 * smoothstep(-0.3, 0.55, height) + 0.22 * height + 0.25;
}

void main() {
    vec3 d = in_sky_axes(normalize(v_direction));
    float pixel = length(fwidth(d));
    vec3 air = SKY_LEVEL * backdrop(d);
    float from_sun = length(d - u_sun);
    vec3 light = air + u_sun_disc * 30.0 * (1.0 - smoothstep(-pixel, pixel, from_sun - SUN_RADIUS));
    if (u_has_horizon) {
        o_colour = vec4(u_gain * u_sky_gain * WHITE_BALANCE * light, 1.0);
        return;
    }
    vec3 on_ground = 0.4 * sunlight() * u_sun.y + 0.4 * daylight() * HORIZON_SKY;

    float azimuth = atan(d.x, d.z + 1e-9);
    for (float range = 0.0; range < 3.0; range++) {
        float top = (0.05 - 0.017 * range) * skyline(azimuth, 1.0 + 2.0 * range);
        vec3 hill =
            mix(air, on_ground * mix(SAND, BASALT, 0.5), 0.3 + 0.17 * range + 3.0 * max(d.y, 0.0));
        light = mix(hill, light, smoothstep(-pixel, pixel, d.y - top));
    }

    float reach = max(u_eye.y - u_ground, 0.02) / max(-d.y, 1e-4);
    vec2 at = 0.6 * (in_sky_axes(u_eye - u_centre).xz + reach * d.xz);
    vec3 plain = on_ground * mix(SAND, BASALT, mottle(at, length(fwidth(at))));
    light = mix(light, plain, 1.0 - exp(30.0 * min(d.y, 0.0)));
    o_colour = vec4(u_gain * u_sky_gain * WHITE_BALANCE * light, 1.0);
}
