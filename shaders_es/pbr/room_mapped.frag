// The indoor variant of pbr.glsl for a material with any textures, or with an alpha test.
#define MAPS 6
#define HAS_ROOM
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "room.glsl"
#include "shadow.glsl"

#include "pbr.glsl"
