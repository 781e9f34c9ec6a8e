// The variant of pbr.glsl for a material with any textures, or with an alpha test.
#define MAPS 6
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "shadow.glsl"

#include "pbr.glsl"
