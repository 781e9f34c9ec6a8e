// pbr.glsl for a material with a map of its base colour alone.
#define MAPS 1
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "shadow.glsl"

#include "pbr.glsl"
