// A full-screen quad.
#include "quad.glsl"

out vec2 v_screen;

void main() {
    v_screen = quad_corner();
    gl_Position = vec4(v_screen, 0.0, 1.0);
}
