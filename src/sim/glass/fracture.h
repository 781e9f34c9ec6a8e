/* Divides a pane into shards. It also has the random number generator for the shards' shapes and
 * initial velocities. */
#pragma once

#include "sim/glass.h"

/* Returns the impact point in the pane's local frame. It is kept slightly inside the
 * pane's edges. */
tl_glass_point tl_impact_place(const tl_glass_def *def);

/* Writes `shard_count` shards that tile the pane. */
void tl_fracture(const tl_glass_def *def, tl_glass_shard *shards);

/* Returns a random number between `low` and `high`, and advances the state. The generator is
 * SplitMix64 (Steele, Lea and Flood 2014). Any value of the state is a valid seed. */
static inline double random_between(uint64_t *state, double low, double high) {
    *state += 0x9E3779B97F4A7C15U;
    uint64_t bits = (*state ^ *state >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
