/* Where all the objects of a catalogue are, cheaply enough to ask in every frame.
 *
 * SGP4 runs for each object once in a minute of scene time, and a cubic joins
 * those places. The objects take turns, so no frame does it all. A result depends on the time
 * alone; docs/accuracy.md gives its error. */
#pragma once

#include "sim/elements.h"

#include <stdbool.h>

typedef struct tl_position_cache tl_position_cache;

/* NULL if out of memory. */
tl_position_cache *tl_position_cache_create(const tl_elements *elements, int count);
void tl_position_cache_destroy(tl_position_cache *position_cache);

/* Writes x, y and z in TEME km, or NaN, into the first three of every four floats.
 * `is_exact` runs SGP4 for this very time, which is the quicker way when time moves in leaps. */
void tl_position_cache_at(tl_position_cache *position_cache, double unix_seconds, bool is_exact,
                          float *positions);
