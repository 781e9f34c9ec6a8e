// One instance for each symbol, letter or plate: a rectangle on the screen.
#include "frame.glsl"

#include "quad.glsl"

layout(location = 0) in vec4 a_box;   // centre and half size, in device pixels
layout(location = 1) in vec4 a_cell;  // a letter's centre and half size in the font's atlas
layout(location = 2) in vec2 a_radii; // a symbol's inner and outer edge; 0 for a letter
layout(location = 3) in vec4 a_colour;

out vec2 v_offset;
out vec2 v_uv;
flat out float v_stretch; // pulls a circle apart into a plate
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
