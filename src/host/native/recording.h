/* Writes a film's sound to a WAV file. */
#pragma once

#include "sim/sound.h"
#include "view/view.h"

typedef struct {
    bool exists;
    const char *left_out; /* the name of the film's audio file, if that could not be read */
} recording;

/* Records what is heard while the view plays from wall time 0. If there is no sound, no file is
 * written. */
bool record(const tl_view *view, double seconds, const char *path, recording *made,
            tl_error *error);
