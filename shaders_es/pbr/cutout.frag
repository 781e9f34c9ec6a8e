// The shadow of a surface with holes in it.
#define MAPS 1
#include "surface.glsl"

void main() {
    if (surface().is_cut_out)
        discard;
}
