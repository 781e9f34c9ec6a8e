// Shows a view that was drawn into a texture, with its pixels enlarged or as its depth buffer.
#include "frame.glsl"

const float SMALLEST_OUTLINED = 7.0; // Pixels smaller than this × u_pixel get no grid lines.

uniform sampler2D u_texture;
uniform highp sampler2D u_second_texture; // the depth buffer
uniform vec3 u_cells; // the lower left corner of the first pixel, and a pixel's side
uniform bool u_shows_depth;

in vec2 v_screen;

out vec4 o_colour;

void main() {
    vec2 cell = ((0.5 + 0.5 * v_screen) * u_viewport - u_cells.xy) / u_cells.z;
    float depth = texelFetch(u_second_texture, ivec2(cell), 0).r;
    vec3 colour =
        u_shows_depth && depth < 1.0 ? vec3(depth) : texelFetch(u_texture, ivec2(cell), 0).rgb;
    vec2 to_edge = abs(cell - round(cell)) * u_cells.z;
    float edge = clamp(0.4 * u_pixel + 0.5 - min(to_edge.x, to_edge.y), 0.0, 1.0);
    if (u_cells.z >= SMALLEST_OUTLINED * u_pixel)
        colour = mix(colour, vec3(0.5), 0.25 * edge);
    o_colour = vec4(colour, 1.0);
    // Enlarged pixels write the far depth, or they would hide parts of the lines drawn over them.
    gl_FragDepth = u_cells.z > 1.0 ? 1.0 : depth;
}
