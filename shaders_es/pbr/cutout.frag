// Shadow mapping with an alpha test, for surfaces with holes.
#define MAPS 1
#include "surface.glsl"

void main() {
    if (surface().is_cut_out)
        discard;
}
