/* A terrain's legend and scale bar, at the left of the picture. */
#pragma once

#include "render/overlay/marks.h"

extern const tl_mark_options tl_terrain_marks;
