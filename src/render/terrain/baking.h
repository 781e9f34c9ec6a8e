/* The pass that uploads a clipmap's heights as they arrive, and bakes (precomputes) textures of
 * slope, colour and sunlight from them. A texture is baked again only when its inputs change. */
#pragma once

#include "render/gl/context.h"

extern const tl_render_pass tl_pass_terrain_baking;
