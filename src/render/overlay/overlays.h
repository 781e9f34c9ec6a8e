/* The pass that draws translucent triangles and point clouds. They are depth-tested but do not
 * write depth. */
#pragma once

#include "render/gl/context.h"

extern const tl_render_pass tl_pass_overlays;
