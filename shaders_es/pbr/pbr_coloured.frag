// The variant of pbr.glsl for a material with only a base colour texture.
#define MAPS 1
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "shadow.glsl"

#include "pbr.glsl"
