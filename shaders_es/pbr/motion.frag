// Writes a surface's screen-space velocity and its distance to the velocity buffer.
#define MAPS 1
#include "shot.glsl"

#include "motion.glsl"
#include "surface.glsl"

in vec4 v_now;
in vec4 v_before;

out vec4 o_colour;

void main() {
    if (surface().is_cut_out)
        discard;
    o_colour = pack_motion(v_now, v_before, v_now.w);
}
