/* The wasm module that graph.js times. It holds one system. */
#include "scenes/orrery/graph.h"

#include <stdlib.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

static tl_system loaded;
static tl_graph *graph;
static tl_node *nodes;

EXPORT("reserve") void *bench_reserve(size_t size) {
    return malloc(size);
}

/* Returns the number of nodes, or 0 on failure. */
EXPORT("load") int bench_load(const uint8_t *bytes, size_t size) {
    tl_graph_destroy(graph);
    tl_system_free(&loaded);
    free(nodes);
    if (!tl_read_system(bytes, size, &loaded, &(tl_error){""}))
        return 0;
    graph = tl_graph_create(&loaded);
    nodes = calloc((size_t)loaded.count, sizeof *nodes);
    return graph && nodes ? loaded.count : 0;
}

EXPORT("update") void bench_update(double unix_seconds) {
    tl_graph_update(graph, unix_seconds, nodes);
}

EXPORT("world") const double *bench_world(int index) {
    return nodes[index].world.m;
}
