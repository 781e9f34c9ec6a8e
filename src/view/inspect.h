/* The inspector's part in the picture, the same for every scene: the parameters `node` and
 * `traversal`. */
#pragma once

#include "base/writer.h"
#include "scenes/scene.h"

/* What tl_inspect adds to a frame at the most. */
#define TL_INSPECTOR_CAPACITY ((tl_counts){.segments = 12, .marks = 6})

/* Adds the selected node's axes, and takes away what the traversal has not yet drawn. */
void tl_inspect(const tl_params *params, tl_frame *frame);

/* The node whose solid a ray meets, or that is too small to hit and lies near it; or NULL. */
const tl_node *tl_node_along(const tl_frame *frame, tl_ray ray);

/* An array of [name, index of the parent or −1, whether it draws], in the order of traversal. In
 * a frame with no matrix stack, each also has {mistake}. */
void tl_write_tree_json(tl_writer *writer, const tl_frame *frame);
