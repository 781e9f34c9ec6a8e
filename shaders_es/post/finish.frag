// Tone mapping: adds bloom, maps HDR light to the screen's range, converts to sRGB and dithers.
#include "colour.glsl"
#include "shot.glsl"

// These values of u_tone_mapping must match the enum tl_tone_mapping in src/scenes/pbr.h.
const int FILMIC = 0;
const int NEUTRAL = 1;
const int REINHARD = 2;
const float KNEE_OF_EDGES = 0.5;

uniform sampler2D u_picture;
uniform sampler2D u_second; // the bloom texture
uniform float u_bloom;
uniform int u_tone_mapping;
uniform bool u_mends_edges;

in vec2 v_screen;

out vec4 o_colour;

// Filmic tone mapping: Stephen Hill's fit to the ACES output transform, brightened so that mid grey
// changes little.
vec3 filmic(vec3 light) {
    const mat3 TO_WIDE =
        mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 FROM_WIDE =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 c = TO_WIDE * light / 0.6;
    return FROM_WIDE *
           ((c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.432951) + 0.238081));
}

// Khronos PBR Neutral tone mapping, which leaves base colours unchanged until they are almost
// white.
vec3 neutral(vec3 light) {
    const float KNEE = 0.76;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(KNEE, max(light.r, max(light.g, light.b)));
    float fitted = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(fitted), light * fitted / peak, 1.0 / (0.15 * (peak - fitted) + 1.0));
}

float brightness(vec4 stored) {
    return u_headroom * dot(stored.rgb, vec3(0.3, 0.55, 0.15));
}

// Multisampling averages HDR values before tone mapping, so the bright side of an edge dominates
// and the edge looks jagged. This function estimates from the four neighbouring pixels how much of
// the pixel each side covers. It returns a factor that corrects the pixel, as if each side had been
// tone-mapped before averaging.
float edge_factor(vec2 uv, float centre) {
    vec4 near = vec4(brightness(textureLodOffset(u_picture, uv, 0.0, ivec2(1, 0))),
                     brightness(textureLodOffset(u_picture, uv, 0.0, ivec2(-1, 0))),
                     brightness(textureLodOffset(u_picture, uv, 0.0, ivec2(0, 1))),
                     brightness(textureLodOffset(u_picture, uv, 0.0, ivec2(0, -1))));
    vec2 sides = vec2(min(min(min(near.x, near.y), min(near.z, near.w)), centre),
                      max(max(max(near.x, near.y), max(near.z, near.w)), centre)) +
                 vec2(1e-4, 2e-4);
    vec2 compressed = sides / (KNEE_OF_EDGES + sides);
    float mean =
        mix(compressed.x, compressed.y, (centre + 1e-4 - sides.x) / max(sides.y - sides.x, 1e-4));
    return centre > 100.0 ? 1.0 : KNEE_OF_EDGES * mean / (1.0 - mean) / (centre + 1e-4);
}

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    vec4 sharp = texture(u_picture, uv);
    if (u_mends_edges)
        sharp *= edge_factor(uv, brightness(sharp));
    vec3 light = u_headroom * mix(sharp.rgb, texture(u_second, uv).rgb, u_bloom);
    if (u_tone_mapping == FILMIC)
        light = filmic(light);
    else if (u_tone_mapping == NEUTRAL)
        light = neutral(light);
    else if (u_tone_mapping == REINHARD)
        light /= 1.0 + light;
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    o_colour = vec4(to_srgb(clamp(light, 0.0, 1.0)) + 0.95 * noise / 255.0, 1.0);
}
