/* A posed model in a frame: its nodes, its skeleton, and how much of it a traversal has drawn. */
#pragma once

#include "formats/pose.h"
#include "scenes/frame.h"
#include "scenes/params.h"

/* Under a parent, or NULL. Without `names` the nodes have their own. */
void tl_add_posed_nodes(tl_frame *frame, const tl_pose *pose, const tl_node *parent,
                        const char *const *names);

/* A segment and a mark for each of the frame's joints. */
void tl_add_skeleton(tl_frame *frame);

/* How many of the frame's nodes the inspector's traversal has drawn. */
int tl_count_drawn_nodes(const tl_params *params, const tl_frame *frame);
