/* The pass that draws a frame's `meshes`: objects with explicit GPU state, and strokes. */
#pragma once

#include "base/error.h"
#include "render/overlay/label_layout.h"

extern const tl_render_pass tl_pass_meshes;

/* The `cost` function for tl_mark_options. It returns how much of the strokes a label in this area
 * would cover, so that the label can take the freest place. */
int tl_mesh_label_cost(const tl_draw_context *context, tl_area area);
