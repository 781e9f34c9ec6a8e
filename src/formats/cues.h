/* Sound cues: the "sounds" list of a film file, which says what is heard when. See
 * docs/film-sound.md. */
#pragma once

#include "formats/json.h"
#include "sim/sound.h"

enum { TL_MAX_CUES = 64 };

/* The cues' times are in world time. */
typedef struct {
    int count;
    tl_cue cues[TL_MAX_CUES];
} tl_cues;

/* A NULL `list` gives no cues, and so does a failure. */
bool tl_read_cues(const tl_json_value *list, tl_cues *cues, tl_error *error);
