// Terrain shading with the baked albedo and no overlays.
#include "frame.glsl"
#include "relief.glsl"

#include "colour.glsl"
#include "dust.glsl"
#include "noise.glsl"
#include "ramps.glsl"

#include "mars_colour.glsl"

const bool IS_PAINTED_HERE = false;
const bool HAS_AIDS = false;

#include "ground.glsl"
