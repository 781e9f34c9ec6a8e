/* Adds a posed model's nodes and skeleton to a frame, and finds how many nodes the inspector's
 * traversal of the scene graph has drawn. */
#pragma once

#include "formats/pose.h"
#include "scenes/frame.h"
#include "scenes/params.h"

/* Adds the nodes of a posed model under `parent`, which may be NULL. If `names` is NULL, the
 * nodes keep the names that the model gives them. */
void tl_add_posed_nodes(tl_frame *frame, const tl_pose *pose, const tl_node *parent,
                        const char *const *names);

/* Adds a dot for each of the frame's joints, and a line to its parent joint. */
void tl_add_skeleton(tl_frame *frame);

/* Returns the number of the frame's nodes that are drawn before the point where the inspector
 * has stopped the traversal. */
int tl_count_drawn_nodes(const tl_params *params, const tl_frame *frame);
