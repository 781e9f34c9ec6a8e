/* Computes bounds on a system's motion. */
#pragma once

#include "formats/system.h"

/* Computes the result of tl_graph_radius, which graph.h describes. */
double tl_swept_radius(const tl_system_node *nodes, int count);

/* The first motion, going from a node toward the root, that moves the node's origin. */
typedef struct {
    double period_s;                /* 0 if the node stands still */
    const tl_system_node *follower; /* if the motion is a true orbit, the node that has it */
} tl_first_motion;

tl_first_motion tl_find_first_motion(const tl_system_node *nodes, int index);
