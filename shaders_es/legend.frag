#include "relief.glsl"

#include "ramps.glsl"

in float v_share;

out vec4 o_colour;

void main() {
    o_colour =
        vec4(u_colouring == BY_LEVEL ? level_colour(floor(v_share * float(LEVELS))) : ramp(v_share),
             1.0);
}
