/* Helpers for the tests of the system reader and its scene graph. */
#pragma once

#include "support.h"

#include "scenes/orrery/graph.h"

#define DAY 86400.0
/* Here ` stands for ", which would need a backslash. */
#define HEAD "{`format`: `tellurion-system`, `version`: 1, "
#define NODES(list) HEAD "`nodes`: [\n" list "]}"
#define NODE(keys) NODES("{`name`: `a`, " keys "}")

extern const char *const examples[2];

/* The system that was loaded last, or the reason why it was refused. */
extern tl_system loaded;
extern tl_graph *graph;
extern tl_error error;

/* go_to_day updates these nodes. */
extern tl_node nodes[TL_SYSTEM_MAX_NODES];
void go_to_day(double day);

bool try_bytes(const void *bytes, size_t size);
bool try_text(const char *text);
void load(const char *text);
int unload(void **state);

/* Loads nodes n0, n1, …, which are on lines 2, 3, … of the file. `parent_of` gives each node's
 * parent. `keys` is added to each node, with %d replaced by the node's number. */
bool try_many(int count, int (*parent_of)(int), const char *keys);
