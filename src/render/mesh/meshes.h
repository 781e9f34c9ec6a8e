/* The pass that draws a frame's `meshes`: objects with explicit GPU state, and strokes. */
#pragma once

#include "base/error.h"
#include "render/overlay/label_layout.h"

extern const tl_render_pass tl_pass_meshes;

/* For tl_mark_options: prefers the place where a label covers the fewest strokes. */
int tl_mesh_label_cost(const tl_draw_context *context, tl_area area);
