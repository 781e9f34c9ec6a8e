/* What the inspector adds to the picture of any scene, from the parameters `node` and `traversal`.
 */
#pragma once

#include "base/writer.h"
#include "scenes/scene.h"

/* The most that tl_inspect adds to a frame. */
#define TL_INSPECTOR_CAPACITY ((tl_counts){.segments = 12, .marks = 6})

/* Adds the selected node's axes, and removes whatever the traversal has not yet drawn. */
void tl_inspect(const tl_params *params, tl_frame *frame);

/* Picking: the nearest node that a ray hits, or NULL. Tiny solids and joints get a larger target.
 */
const tl_node *tl_node_along(const tl_frame *frame, tl_ray ray);

/* An array of [name, index of the parent or −1, whether it draws], in the order of traversal. In
 * a frame with no matrix stack, each also has {mistake}. */
void tl_write_tree_json(tl_writer *writer, const tl_frame *frame);
