// Draws the colour scale of a terrain's legend.
#include "relief.glsl"

#include "ramps.glsl"

in vec2 v_inside;

out vec4 o_colour;

void main() {
    vec3 colour = u_colouring == BY_LEVEL ? level_colour(floor(v_inside.y * float(LEVELS)))
                                          : ramp(v_inside.y);
    o_colour = vec4(v_inside == clamp(v_inside, 0.0, 1.0) ? colour : vec3(0.05), 1.0);
}
