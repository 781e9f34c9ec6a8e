// Debug view: shows the velocity buffer as it is stored, with grey for no motion.
#include "shot.glsl"

#include "motion.glsl"

in vec2 v_screen;

out vec4 o_colour;

void main() {
    o_colour = vec4(motion_at(0.5 + 0.5 * v_screen).xy, 127.0 / 255.0, 1.0);
}
