/* The inspector's effect on the picture of any scene. It is controlled by the parameter `node`,
 * which selects a node of the scene graph, and the parameter `traversal`, which stops drawing at
 * that node. */
#pragma once

#include "base/writer.h"
#include "scenes/scene.h"

/* The largest number of segments and marks that tl_inspect() adds to a frame. */
#define TL_INSPECTOR_CAPACITY ((tl_counts){.segments = 12, .marks = 6})

/* Adds the selected node's axes to the frame. If the traversal of the scene graph is stopped at
 * that node, the solids and labels of the nodes that would be drawn later are removed. */
void tl_inspect(const tl_params *params, tl_frame *frame);

/* Returns the nearest node that a ray hits, or NULL (picking). Very small solids and joints are
 * treated as larger than they are, so that they are easy to click. */
const tl_node *tl_node_along(const tl_frame *frame, tl_ray ray);

/* Writes the scene graph as a JSON array, in traversal order. Each node is written as [name, index
 * of its parent or −1, whether it draws anything]. If the frame's `has_no_stack` is set, each node
 * has a fourth item, an object with the node's `mistake`. */
void tl_write_tree_json(tl_writer *writer, const tl_frame *frame);
