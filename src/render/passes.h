/* The table of render passes in this program. */
#pragma once

#include "render/gl/context.h"

extern const tl_pass_row tl_passes[TL_MAX_PASSES];

/* Whether the passes are run a second time for a frame's inset. */
extern const bool tl_draws_insets;
