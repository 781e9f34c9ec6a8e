/* The pass that draws terrain. One small grid is instanced for each tile, and the vertex shader
 * displaces it by a height texture. scenes/terrain/quadtree.h chooses the level of detail. */
#pragma once

#include "render/gl/shaders.h"
#include "render/gl/target.h"
#include "scenes/frame.h"

extern const tl_render_pass tl_pass_terrain;

/* Chooses the tiles, and starts using a program with this fragment shader. If it returns true, set
 * any further uniforms and call tl_draw_tiles. */
bool tl_begin_tiles(tl_draw_context *context, const tl_shader *fragment);
void tl_draw_tiles(tl_draw_context *context);

/* Compiles one of the terrain's shader programs in advance. Returns false if `index` is past the
 * last program, or if the program does not compile. Compiling blocks until the GPU is idle, so a
 * host that must stay responsive compiles the programs one at a time before it starts drawing. */
bool tl_warm_up_terrain(tl_renderer *renderer, int index);

/* Uploads one strip of the overview's heights before the frame is drawn for the view `owner`.
 * Returns false if no strip is left. A host that must stay responsive calls this repeatedly, and
 * does other work between the calls. */
bool tl_upload_terrain_ahead(tl_renderer *renderer, const tl_frame *frame, const void *owner);
