/* Reloads the file `src` whenever the user saves it, in a scene whose tables come from that file.
 * A mistake goes to standard error as FILE:LINE:COLUMN: MESSAGE, and the last good file stays in
 * use. */
#pragma once

#include "host/native/command.h"
#include "render/renderer.h"

typedef struct {
    bool is_watching;
    /* `tried` is the hash of the text that was last loaded or refused. `seen` is the hash of the
     * text when the file was last read. */
    uint64_t tried, seen;
    double looked_at_s;
    bool has_reported_drawing; /* An error in drawing this version has been printed. */
} source_watch;

source_watch watch_source(const tl_view *view);

/* Loads the file again if it has been saved, and returns true if the view has changed. The function
 * is cheap enough to call for every frame. */
bool reload_source(source_watch *watch, tl_renderer *renderer, double now_s, invocation *call);

/* Prints an error in drawing, such as a mistake in the file's GLSL, once for each version of the
 * file. Returns false if no file is watched. No edit could then mend the error, so the caller
 * should stop. */
bool report_drawing(source_watch *watch, const invocation *call);
