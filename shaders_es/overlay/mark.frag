// Draws label text and marker symbols from signed distance fields, with a halo for contrast.
#include "frame.glsl"

const float OUTLINE_LEVEL = 0.49; // the distance field's value on a letter's outline
const float HALO = 1.7;
const float HALO_OPACITY = 0.6;

uniform sampler2D u_map;
uniform float u_field_pixels; // converts the atlas's values, from 0 to 1, to pixels

in vec2 v_offset;
in vec2 v_uv;
flat in float v_stretch;
flat in vec2 v_radii;
flat in vec4 v_colour;

out vec4 o_colour;

void main() {
    float radius = length(vec2(max(abs(v_offset.x) - v_stretch, 0.0), v_offset.y));
    float outside = v_radii.y > 0.0
                        ? max(v_radii.x - radius, radius - v_radii.y)
                        : (OUTLINE_LEVEL - textureLod(u_map, v_uv, 0.0).r) * u_field_pixels;
    float ink = clamp(0.5 - outside, 0.0, 1.0);
    float halo = HALO_OPACITY * (1.0 - smoothstep(0.4, 1.0, outside / (HALO * u_pixel)));
    o_colour =
        vec4(v_colour.rgb * ink + u_paper * max(halo - ink, 0.0), max(ink, halo)) * v_colour.a;
}
