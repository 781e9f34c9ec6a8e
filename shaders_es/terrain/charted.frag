// Terrain shading with overlays: a colour scale, contour lines, a wireframe or a profile line.
#include "frame.glsl"
#include "relief.glsl"

#include "colour.glsl"
#include "dust.glsl"
#include "noise.glsl"
#include "ramps.glsl"

#include "mars_colour.glsl"

const bool IS_PAINTED_HERE = false;
const bool HAS_AIDS = true;

#include "ground.glsl"
