// The declarations that are put before a figure's own fragment shader.
#include "frame.glsl"

#include "world.glsl"

#include "object.glsl"

#include "colour.glsl"
#include "fragment.glsl"

#define u_normal_matrix mat3(u_normal_transform)
