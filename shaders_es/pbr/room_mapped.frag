// pbr.glsl in a room, for a material with any maps, or with holes.
#define MAPS 6
#define HAS_ROOM
#include "shot.glsl"

#include "ggx.glsl"
#include "spiral.glsl"
#include "surface.glsl"

#include "room.glsl"
#include "shadow.glsl"

#include "pbr.glsl"
