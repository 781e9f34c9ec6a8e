// Debug view: colours each vertex by its skinning weights.
#include "shot.glsl"

#include "posing.glsl"

// x is the index of the skin's first joint. y is the chosen joint's index within the skin, or -1 to
// show all joints.
uniform ivec2 u_weighed;

// Converts a hue to a colour. A hue of 0 is red, 1/3 is green and 2/3 is blue.
vec3 hue(float turns) {
    vec3 shown = clamp(abs(fract(turns + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    return 0.01 + 0.55 * shown * shown;
}

void main() {
    pass_on(posed(u_poses));
    vec3 mixture = vec3(0.0);
    float chosen = 0.0;
    for (int i = 0; i < max(u_pose.y, 1); i++) {
        int joint = u_pose.y == 0 ? 0 : int((i < 4 ? a_joints : a_more_joints)[i % 4]);
        float weight = u_pose.y == 0 ? 1.0 : (i < 4 ? a_weights : a_more_weights)[i % 4];
        mixture += weight * hue(0.381966 * float(u_weighed.x + joint));
        chosen += joint == u_weighed.y ? weight : 0.0;
    }
    v_colour = vec4(u_weighed.y < 0 ? mixture : hue((1.0 - chosen) * 2.0 / 3.0), 1.0);
}
