// pbr.glsl for a material with any maps, or with holes.
#define MAPS 6
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "shadow.glsl"

#include "pbr.glsl"
