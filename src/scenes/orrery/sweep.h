/* Bounds on a system's motion. See tl_graph_radius and tl_graph_trail_span in graph.h for the
 * results. */
#pragma once

#include "formats/system.h"

double tl_swept_radius(const tl_system_node *nodes, int count);
double tl_sweep_period(const tl_system_node *nodes, int index);
