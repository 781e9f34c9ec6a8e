/* Divides a pane into shards. */
#pragma once

#include "sim/glass.h"

/* Returns the impact point in the pane's local frame. It is kept slightly inside the
 * pane's edges. */
tl_glass_point tl_impact_place(const tl_glass_def *def);

/* Writes `shard_count` shards that tile the pane. */
void tl_fracture(const tl_glass_def *def, tl_glass_shard *shards);
