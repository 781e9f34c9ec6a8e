// The vertex shader of models: applies morph targets and skinning, then projects the vertex.
#include "shot.glsl"

#include "posing.glsl"

void main() {
    pass_on(posed(u_poses));
}
