// The code put before a figure's own vertex shader, whose main() runs after the built-in transform.
#include "frame.glsl"

#include "world.glsl"

#include "object.glsl"

#include "vertex.glsl"

#define u_normal_matrix mat3(u_normal_transform)

void own_main();

void main() {
    transform_vertex();
    own_main();
}

#define main own_main
