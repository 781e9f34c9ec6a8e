/* The pass for physically based rendering (PBR). It draws the shadow map, the velocity buffer and
 * the lit scene with its mirrors, and then post-processes the result onto the whole picture. */
#pragma once

#include "render/gl/context.h"

/* Its options are a tl_pbr_options, or NULL. */
extern const tl_render_pass tl_pass_pbr;
