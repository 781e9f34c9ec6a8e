/* Sound cues are the "sounds" list of a film file. Each cue names a sound and the time at which it
 * plays. See docs/film-sound.md. */
#pragma once

#include "formats/json.h"
#include "sim/sound.h"

enum { TL_MAX_CUES = 64 };

/* The cues' times are in world time. */
typedef struct {
    int count;
    tl_cue cues[TL_MAX_CUES];
} tl_cues;

/* Reads a list of cues. If `list` is NULL or the function fails, `cues` is left empty. */
bool tl_read_cues(const tl_json_value *list, tl_cues *cues, tl_error *error);
