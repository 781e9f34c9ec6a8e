/* The "sounds" of a film file: what is heard when. docs/film-sound.md describes them. */
#pragma once

#include "formats/json.h"
#include "sim/sound.h"

enum { TL_MAX_CUES = 64 };

/* Their times are world time. */
typedef struct {
    int count;
    tl_cue cues[TL_MAX_CUES];
} tl_cues;

/* `list` may be NULL, for none. A failure leaves none too. */
bool tl_read_cues(const tl_json_value *list, tl_cues *cues, tl_error *error);
