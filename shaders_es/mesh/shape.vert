// The vertex shader of a figure's shapes and fills.
#include "frame.glsl"

#include "world.glsl"

#include "object.glsl"

#include "vertex.glsl"

void main() {
    transform_vertex();
}
