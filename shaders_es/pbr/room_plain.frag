// The indoor variant of pbr.glsl for a material with no textures.
#define MAPS 0
#define HAS_ROOM
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "room.glsl"
#include "shadow.glsl"

#include "pbr.glsl"
