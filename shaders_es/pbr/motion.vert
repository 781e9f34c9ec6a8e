// Projects a skinned vertex twice, now and when the shutter opened, for the velocity buffer.
#include "shot.glsl"

#include "posing.glsl"

uniform highp sampler2D u_poses_before;

out vec4 v_now;
out vec4 v_before;

void main() {
    pass_on(posed(u_poses));
    v_now = gl_Position;
    v_before = u_to_clip_before * vec4(posed(u_poses_before).position, 1.0);
}
