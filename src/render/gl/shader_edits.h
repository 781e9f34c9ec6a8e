/* One view's own versions of some shader files, and the programs built from them. A program with no
 * edited file in it stays the renderer's, which all views share.
 *
 * The host puts tl_render between tl_edits_begin_frame and tl_edits_end_frame. */
#pragma once

#include "base/writer.h"
#include "render/gl/program.h"
#include "render/gl/target.h"

typedef struct tl_edits tl_edits;

/* `files` are those to start from, for a view that this renderer has not drawn yet; or NULL.
 * NULL if out of memory. Destroy it before the renderer. */
tl_edits *tl_edits_create(tl_renderer *renderer, const tl_shader_file *files);
void tl_edits_destroy(tl_edits *edits);

/* Puts these files in the place of those before, and builds the programs that they change: all of
 * them or, if one fails, none. The files that were last accepted must stay in memory. */
bool tl_edits_try(tl_edits *edits, const tl_shader_file *files, tl_error *error);

/* What a frame has brought to light, as bits. */
enum {
    /* A program that was needed for the first time failed, and the embedded one stood in. */
    TL_EDITS_FAILED = 1,
    /* The frame did without a program that has changed, so a texture may hold the work of the old
     * one. Release the view's assets and load them again. */
    TL_EDITS_STALE = 2,
    /* It drew with other programs than the frame before. */
    TL_EDITS_SWITCHED = 4,
};

void tl_edits_begin_frame(tl_edits *edits);
int tl_edits_end_frame(tl_edits *edits, tl_error *error);

/* JSON, with [vertex file, fragment file, 1 if the last frame used it] for each program so far. */
void tl_edits_list(const tl_edits *edits, tl_writer *out);

/* For tl_use_program. NULL if the embedded one serves. */
tl_program *tl_edited_program(tl_edits *edits, const tl_shader *vertex, const tl_shader *fragment);
