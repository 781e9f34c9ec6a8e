// Writes the sky to the velocity buffer, where only the camera's rotation moves it.
#include "shot.glsl"

#include "motion.glsl"

in vec3 v_direction;

out vec4 o_colour;

void main() {
    vec4 direction = vec4(v_direction, 0.0);
    o_colour = pack_motion(u_to_clip * direction, u_to_clip_before * direction, 1e6);
}
