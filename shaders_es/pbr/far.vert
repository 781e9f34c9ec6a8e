// A full-screen quad at the far plane, which gives each pixel the direction of its view ray.
#include "quad.glsl"
#include "shot.glsl"

out vec3 v_direction;

void main() {
    v_direction = mat3(u_to_direction) * vec3(quad_corner(), 1.0);
    gl_Position = vec4(quad_corner(), 1.0, 1.0);
}
