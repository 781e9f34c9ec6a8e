// Projects the rectangle of a mirror or a glass pane.
#include "quad.glsl"
#include "shot.glsl"

uniform mat4 u_mirror;

void main() {
    gl_Position = u_to_clip * u_mirror * vec4(quad_corner(), 0.0, 1.0);
}
