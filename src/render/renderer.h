/* Draws frame descriptions with OpenGL ES 3.0 or WebGL 2. The host makes the context, keeps it
 * current, and reads the files. One renderer serves any number of views. */
#pragma once

#include "base/error.h"
#include "render/gl/target.h"
#include "scenes/frame.h"

/* Returns NULL if out of memory. */
tl_renderer *tl_renderer_create(void);
void tl_renderer_destroy(tl_renderer *renderer);

/* Draws a frame into the bound framebuffer. Assets that are not yet uploaded are left out. Returns
 * false if a built-in shader has failed to compile, in this frame or an earlier one. The renderer
 * itself allocates heap memory here only when it creates a terrain's maps. */
bool tl_render(tl_renderer *renderer, const tl_frame *frame, tl_target target,
               tl_render_stats *stats, tl_error *error);

/* Starts compiling the programs that a frame needs, and returns without waiting for them. It suits
 * only frames without terrain, models or meshes, whose passes keep what they have drawn. */
void tl_compile_ahead(tl_renderer *renderer, const tl_frame *frame, tl_target target);
