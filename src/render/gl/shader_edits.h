/* Live shader editing: one view's own versions of some shader files, and the programs built from
 * them. A program that contains no edited file stays shared between all views.
 *
 * The host calls tl_render between tl_edits_begin_frame and tl_edits_end_frame. */
#pragma once

#include "base/writer.h"
#include "render/gl/program.h"
#include "render/gl/target.h"

typedef struct tl_edits tl_edits;

/* Starts shader editing for one view. `files` are the edits to start with. If this renderer has
 * already drawn the view, pass NULL instead, and give the edits to tl_edits_try. Returns NULL if
 * out of memory. Destroy the result before the renderer. */
tl_edits *tl_edits_create(tl_renderer *renderer, const tl_shader_file *files);
void tl_edits_destroy(tl_edits *edits);

/* Replaces the edited files, and rebuilds the programs that contain them. If any program fails
 * to build, all the old programs stay in use. The caller must keep the last accepted files in
 * memory. */
bool tl_edits_try(tl_edits *edits, const tl_shader_file *files, tl_error *error);

/* The flags that tl_edits_end_frame returns. */
enum {
    /* A program failed when it was first needed, and the built-in version was used. */
    TL_EDITS_FAILED = 1,
    /* A changed program was not run in this frame, so a baked texture may still come from the old
       version. The host should release the view's assets and load them again. */
    TL_EDITS_STALE = 2,
    /* The frame used a different set of programs than the frame before. */
    TL_EDITS_SWITCHED = 4,
};

void tl_edits_begin_frame(tl_edits *edits);
int tl_edits_end_frame(tl_edits *edits, tl_error *error);

/* Writes a JSON array with an entry for each program so far: [vertex file, fragment file, 1 if the
 * last frame used the program]. */
void tl_edits_list(const tl_edits *edits, tl_writer *out);
