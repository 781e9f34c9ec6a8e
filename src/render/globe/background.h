/* The passes that draw behind everything: a flat map, or the stars and the Sun. */
#pragma once

#include "render/gl/context.h"

extern const tl_render_pass tl_pass_flat_map, tl_pass_sky;
