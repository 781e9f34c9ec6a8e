/* The scene graph of a user's system, stored so that all its transforms are quick to compute for
 * any time. */
#pragma once

#include "formats/system.h"
#include "scenes/frame.h"

typedef struct tl_graph tl_graph;

/* Returns NULL if memory runs out. The system's nodes must outlive the graph. */
tl_graph *tl_graph_create(const tl_system *system);
void tl_graph_destroy(tl_graph *graph);

/* Fills in one node for each of the system's, in the same order. Allocates nothing. */
void tl_graph_update(tl_graph *graph, double unix_seconds, tl_node *nodes);

/* Where one node's origin is in the world. */
tl_vec3 tl_graph_position(const tl_graph *graph, int index, double unix_seconds);

/* The length of a node's trail in seconds: the period of the nearest motion that moves its origin,
 * or 0 if it stands still. */
double tl_graph_trail_span(const tl_graph *graph, int index);

/* No shape and no node's origin is ever farther than this from the world's origin. It is 0 for a
 * system that is all in one point. */
double tl_graph_radius(const tl_graph *graph);
