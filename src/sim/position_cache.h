/* A cache that makes it fast enough to compute the positions of a whole catalogue in every frame.
 *
 * For each object, SGP4 runs only once per minute of scene time, and the positions in between are
 * interpolated with a cubic. Different objects are updated at different times, so that no single
 * frame has to update them all. The result depends only on the time, and docs/accuracy.md gives its
 * error. */
#pragma once

#include "sim/elements.h"

#include <stdbool.h>

typedef struct tl_position_cache tl_position_cache;

/* Returns NULL if memory runs out. */
tl_position_cache *tl_position_cache_create(const tl_elements *elements, int count);
void tl_position_cache_destroy(tl_position_cache *cache);

/* Computes the positions of all objects. `positions` has four floats for each object. The first
 * three receive x, y and z in kilometres in the TEME frame, or NaN if the object has decayed or its
 * orbit is invalid. The fourth is left unchanged. If `is_exact` is set, SGP4 runs at exactly this
 * time, without interpolation. That is faster when the time jumps a long way between frames. */
void tl_position_cache_at(tl_position_cache *cache, double unix_seconds, bool is_exact,
                          float *positions);
