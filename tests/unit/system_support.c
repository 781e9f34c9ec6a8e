/* Loads system files from text for the tests of the system reader and its scene graph. */
#include "system_support.h"

#include "base/writer.h"

#include <stdio.h>
#include <stdlib.h>

const char *const examples[] = {"assets/system-planets.json", "assets/system-robot.json"};

tl_system loaded;
tl_graph *graph;
tl_node nodes[TL_SYSTEM_MAX_NODES];
tl_error error;

int unload(void **state) {
    (void)state;
    tl_graph_destroy(graph);
    tl_system_free(&loaded);
    graph = NULL;
    return 0;
}

bool try_bytes(const void *bytes, size_t size) {
    unload(NULL);
    if (!tl_read_system(bytes, size, &loaded, &error))
        return false;
    graph = tl_graph_create(&loaded);
    return graph || tl_fail(&error, "out of memory.");
}

bool try_text(const char *text) {
    size_t size = strlen(text);
    char *copy = calloc(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        copy[i] = (char)(text[i] == '`' ? '"' : text[i]);
    bool ok = try_bytes(copy, size);
    free(copy);
    return ok;
}

void load(const char *text) {
    if (!try_text(text))
        fail_msg("%s", error.message);
}

bool try_many(int count, int (*parent_of)(int), const char *keys) {
    tl_writer file = {0};
    tl_write(&file, HEAD "`nodes`: [\n");
    for (int i = 0; i < count; i++) {
        char text[256];
        snprintf(text, sizeof text, "{`name`: `n%d`, ", i);
        tl_write(&file, text);
        snprintf(text, sizeof text, "`parent`: `n%d`, ", parent_of(i));
        tl_write(&file, parent_of(i) < 0 ? "" : text);
        snprintf(text, sizeof text, keys, i);
        tl_write(&file, text);
        tl_write(&file, "},\n");
    }
    tl_write(&file, "]}");
    bool ok = try_text(file.text);
    tl_writer_free(&file);
    return ok;
}

void go_to_day(double day) {
    tl_graph_update(graph, TL_SYSTEM_EPOCH + day * DAY, nodes);
}
