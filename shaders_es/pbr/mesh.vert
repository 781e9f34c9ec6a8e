// A model's vertex in its pose.
#include "shot.glsl"

#include "posing.glsl"

void main() {
    pass_on(posed(u_poses));
}
