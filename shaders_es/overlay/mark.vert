// Places an instanced screen-space quad for each marker symbol, word or label background.
#include "frame.glsl"

#include "quad.glsl"

layout(location = 0) in vec4 a_box;   // centre and half size, in device pixels
layout(location = 1) in vec4 a_cell;  // a word's centre and half size in the text atlas
layout(location = 2) in vec2 a_radii; // a symbol's inner and outer radius; 0 for a word
layout(location = 3) in vec4 a_colour;

out vec2 v_offset;
out vec2 v_uv;
flat out float v_stretch; // stretches a circle into a label's rounded background
flat out vec2 v_radii;
flat out vec4 v_colour;

void main() {
    vec2 corner = quad_corner();
    v_offset = corner * a_box.zw;
    v_stretch = a_box.z - a_box.w;
    v_uv = a_cell.xy + vec2(corner.x, -corner.y) * a_cell.zw;
    v_radii = a_radii;
    v_colour = a_colour;
    gl_Position = vec4((a_box.xy + v_offset) / u_viewport * 2.0 - 1.0, 0.0, 1.0);
}
