/* Instanced drawing of matte (Lambertian) solids. A frame may have thousands, so those that share
 * a mesh and a texture are drawn with one call. */
#pragma once

#include "render/gl/context.h"

/* Draws the opaque matte solids, grouped by mesh. */
extern const tl_render_pass tl_pass_matte;

/* These functions are for solids that must be drawn in a given order. tl_queue_matte adds a
 * solid to the batch, and tl_flush_matte draws the batch. */
void tl_queue_matte(tl_draw_context *context, const tl_solid *solid);
void tl_flush_matte(tl_draw_context *context);
