// A full-screen quad with the texture coordinates of a flat map.
#include "quad.glsl"

out vec2 v_uv;

void main() {
    gl_Position = vec4(quad_corner(), 0.0, 1.0);
    v_uv = 0.5 + vec2(0.5, -0.5) * gl_Position.xy;
}
