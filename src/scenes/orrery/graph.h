/* The scene graph of a user's system, stored so that all its transforms are quick to compute for
 * any time. */
#pragma once

#include "formats/system.h"
#include "scenes/frame.h"

typedef struct tl_graph tl_graph;

/* Returns NULL if memory runs out. The system's nodes must outlive the graph. */
tl_graph *tl_graph_create(const tl_system *system);
void tl_graph_destroy(tl_graph *graph);

/* Fills `nodes` with the transforms of the system's nodes at a time, in the system's order. This
 * function does not allocate memory. */
void tl_graph_update(tl_graph *graph, double unix_seconds, tl_node *nodes);

/* Returns the world position of a node's origin at a time. */
tl_vec3 tl_graph_position(const tl_graph *graph, int index, double unix_seconds);

/* Returns the radius of a sphere about the world's origin that contains every shape and every
 * node at all times. The radius is 0 if the whole system is a single point. */
double tl_graph_radius(const tl_graph *graph);
