// A billboard: a square that faces the eye, on which a fragment shader ray-casts a shape.
#include "frame.glsl"

#include "quad.glsl"

uniform vec4 u_billboard; // xyz is the centre, and w is half the side length

out vec3 v_position;

void main() {
    vec3 forward = normalize(u_billboard.xyz);
    vec3 other = abs(forward.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 right = normalize(cross(forward, other));
    v_position =
        u_billboard.xyz + mat2x3(right, cross(right, forward)) * quad_corner() * u_billboard.w;
    gl_Position = u_projection * vec4(v_position, 1.0);
    gl_Position.z = 0.0; // This keeps the near and far planes from clipping the quad.
}
