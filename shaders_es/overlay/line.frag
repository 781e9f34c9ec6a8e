// Draws an antialiased line with a dark outline, which is left out on a pale backdrop.
#include "frame.glsl"

const float EDGE_OPACITY = 0.4; // a dark outline keeps a pale line visible over snow

flat in vec4 v_colour;
flat in float v_half_width;
in vec2 v_across;

out vec4 o_colour;

void main() {
    float outside = abs(v_across.x / v_across.y) - v_half_width;
    float ink = clamp(0.5 - outside, 0.0, 1.0);
    float edge = (1.0 - u_paper) * EDGE_OPACITY * clamp(1.0 - outside / (1.5 * u_pixel), 0.0, 1.0);
    o_colour = vec4(v_colour.rgb * ink, max(ink, edge)) * v_colour.a;
}
