/* A cache that makes the positions of a whole catalogue cheap enough to compute in every frame.
 *
 * SGP4 runs once per minute of scene time for each object, and a cubic interpolates between those
 * positions. The updates are staggered, so that no single frame does them all. The result depends
 * only on the time; docs/accuracy.md gives its error. */
#pragma once

#include "sim/elements.h"

#include <stdbool.h>

typedef struct tl_position_cache tl_position_cache;

/* Returns NULL if memory runs out. */
tl_position_cache *tl_position_cache_create(const tl_elements *elements, int count);
void tl_position_cache_destroy(tl_position_cache *cache);

/* Writes each object's x, y and z in TEME km, or NaN, into the first three of every four floats.
 * `is_exact` runs SGP4 at exactly this time, which is faster when the time jumps a long way between
 * frames. */
void tl_position_cache_at(tl_position_cache *cache, double unix_seconds, bool is_exact,
                          float *positions);
