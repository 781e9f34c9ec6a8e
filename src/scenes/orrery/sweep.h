/* Computes bounds on a system's motion. The two functions compute the results of tl_graph_radius
 * and tl_graph_trail_span, which graph.h describes. */
#pragma once

#include "formats/system.h"

double tl_swept_radius(const tl_system_node *nodes, int count);
double tl_sweep_period(const tl_system_node *nodes, int index);
