/* Decides which parameter each dropped file belongs to, by asking the scene's readers.
 * web/runtime/loading/dropped-files.js calls this for a drop and for `load()`. */
#pragma once

#include "scenes/scene.h"

typedef struct {
    tl_file_start start;
    bool is_awaited; /* The latest `src` links to a file of this name, which was missing. */

    /* tl_assign_dropped_files fills in the rest. */
    const tl_param *param; /* NULL if the scene loads no files. */
    /* TL_LINKED_MATCH means that the file is not the parameter's value, but goes with that value.
     * After TL_MATCH_NEEDS_BYTES, fetch the first bytes and assign the files again. */
    tl_file_match match;
} tl_dropped_file;

/* Returns the reader of a parameter's file, or NULL. */
const tl_reader *tl_reader_of(const tl_scene *scene, const tl_param *param);

/* Several files may be assigned to one parameter. The caller reports that as an error. */
void tl_assign_dropped_files(const tl_scene *scene, tl_dropped_file *files, int count);
