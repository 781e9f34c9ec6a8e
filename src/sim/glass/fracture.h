/* The pattern in which a pane breaks. */
#pragma once

#include "sim/glass.h"

/* Where the figure strikes, from the pane's centre along its axes; never on the very edge. */
tl_glass_point tl_impact_place(const tl_glass_def *def);

/* Writes `shard_count` shards that tile the pane. */
void tl_fracture(const tl_glass_def *def, tl_glass_shard *shards);
