// Motion blur, first step: finds the largest velocity in each tile of the picture.
#include "shot.glsl"

#include "motion.glsl"

const int TAPS = 16; // samples along each axis

in vec2 v_screen;

out vec4 o_colour;

void main() {
    vec2 middle = 0.5 + 0.5 * v_screen;
    vec2 tile = fwidth(middle);
    vec2 fastest = vec2(0.0);
    for (int i = 0; i < TAPS * TAPS; i++) {
        vec2 offset = (vec2(i % TAPS, i / TAPS) + 0.5) / float(TAPS) - 0.5;
        vec2 velocity = velocity_of(motion_at(middle + tile * offset));
        fastest = length(velocity) > length(fastest) ? velocity : fastest;
    }
    o_colour = vec4(pack_velocity(fastest), 0.0, 1.0);
}
