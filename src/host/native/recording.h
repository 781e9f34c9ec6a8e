/* A film's sound as a WAV file. */
#pragma once

#include "sim/sound.h"
#include "view/view.h"

typedef struct {
    bool exists;
    const char *left_out; /* the name of the film's audio file, if that could not be read */
} recording;

/* What is heard as the view plays from a wall time of 0. Where there is no sound, no file is made.
 */
bool record(const tl_view *view, double seconds, const char *path, recording *made,
            tl_error *error);
