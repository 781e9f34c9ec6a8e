/* What the tests of the system reader and of its graph share. */
#pragma once

#include "support.h"

#include "scenes/orrery/graph.h"

#define DAY 86400.0
/* Here ` stands for ", which would need a backslash. */
#define HEAD "{`format`: `tellurion-system`, `version`: 1, "
#define NODES(list) HEAD "`nodes`: [\n" list "]}"
#define NODE(keys) NODES("{`name`: `a`, " keys "}")

extern const char *const examples[2];

/* The last to be loaded, or else why it was refused. */
extern tl_system loaded;
extern tl_graph *graph;
extern tl_error error;

/* As of the last go_to_day. */
extern tl_node nodes[TL_SYSTEM_MAX_NODES];
void go_to_day(double day);

bool try_bytes(const void *bytes, size_t size);
bool try_text(const char *text);
void load(const char *text);
int unload(void **state);

/* Nodes n0, n1, … on lines 2, 3, …, with the parent that a function gives, and more keys in which
 * %d is the node's number. */
bool try_many(int count, int (*parent_of)(int), const char *keys);
