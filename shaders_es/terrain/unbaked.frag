// Terrain shading that computes the procedural colour for each pixel, without the baked albedo.
#include "frame.glsl"
#include "relief.glsl"

#include "colour.glsl"
#include "dust.glsl"
#include "noise.glsl"
#include "ramps.glsl"

#include "mars_colour.glsl"

const bool IS_PAINTED_HERE = true;
const bool HAS_AIDS = true;

#include "ground.glsl"
