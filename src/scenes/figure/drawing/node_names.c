/* Makes the names of a frame's nodes unique, because they are the keys of `nodes` in the state.
 *
 * The calls are sorted by name when the file is read, and each group of equal names gets the list
 * "a", "a.2", "a.3", …. In a frame, the group's active calls take these in turn. So two nodes in
 * the branches of an `if` can have the same name. */
#include "scenes/figure/drawing/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_BYTES = 120, NAME_CAPACITY = MAX_NAME_BYTES + 16 };

typedef struct tl_node_name {
    const char *written, *unique;
    const tl_call *call;
    int used; /* in a group's first entry: how many of its names this frame has taken */
} entry;

bool tl_check_node_name(const char *name, tl_error *error) {
    return strlen(name) <= MAX_NAME_BYTES ||
           tl_fail(error, "a node's name may have at most %d bytes.", MAX_NAME_BYTES);
}

static int by_name(const void *first, const void *second) {
    return strcmp(((const entry *)first)->written, ((const entry *)second)->written);
}

static const char *numbered(tl_drawing *drawing, const char *written, int number, tl_error *error) {
    char *name = tl_drawing_allocate(drawing, NAME_CAPACITY, 1, error);
    if (!name)
        return NULL;
    int length = snprintf(name, NAME_CAPACITY, "%s.%d", written, number);
    /* If the file uses this name too, underscores are added. That ends at the latest when the name
     * is longer than any in the file. */
    while (bsearch(&(entry){name}, drawing->node_names, (size_t)drawing->demand.nodes,
                   sizeof(entry), by_name))
        name[length++] = '_';
    return name;
}

bool tl_list_node_names(tl_drawing *drawing, tl_error *error) {
    const tl_figure_contents *contents = tl_figure_contents_of(drawing->figure);
    size_t count = (size_t)drawing->demand.nodes;
    entry *entries = drawing->node_names =
        tl_drawing_allocate(drawing, count, sizeof(entry), error);
    if (!entries)
        return false;
    entry *next = entries;
    for (int i = 0; i < contents->call_count; i++) {
        const tl_call *call = &contents->calls[i];
        if (call->command->name && strcmp(call->command->name, "node") == 0)
            *next++ = (entry){call->arguments[0].text, call->arguments[0].text, call};
    }
    qsort(entries, count, sizeof(entry), by_name);
    for (entry *e = entries, *first = entries; e < entries + count; e++) {
        first = by_name(first, e) == 0 ? first : e;
        ((tl_block *)e->call->data)->names = first;
        if (e > first)
            e->unique = numbered(drawing, e->written, (int)(e - first) + 1, error);
        if (!e->unique)
            return false;
    }
    return true;
}

void tl_reset_node_names(tl_drawing *drawing) {
    for (int i = 0; i < drawing->demand.nodes; i++)
        drawing->node_names[i].used = 0;
}

const char *tl_take_node_name(const tl_call *call) {
    entry *first = ((tl_block *)call->data)->names;
    return first[first->used++].unique;
}
