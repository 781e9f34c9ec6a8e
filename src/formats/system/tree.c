/* Builds the tree of nodes, and detects cycles. In the file, each node names its parent, and the
 * nodes may be listed in any order. */
#include "formats/system/reader.h"

#include "base/scan.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

/* The limit on the product of all scale factors on the path from a root to a node. Lengths are at
 * most 1e12, so this limit makes every world position fit in a float. */
#define MAX_SCALE 1e20

typedef struct {
    const char *name;
    int index;
} entry;

static int by_name(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static int by_name_and_index(const void *a, const void *b) {
    int order = by_name(a, b);
    return order ? order : ((const entry *)a)->index - ((const entry *)b)->index;
}

static bool refuse_parent(const tl_parsed_node *parsed_nodes, int count,
                          const tl_parsed_node *orphan, tl_error *error) {
    tl_suggestion suggestion = tl_suggestion_for(orphan->parent->text);
    for (int i = 0; i < count; i++) {
        char lower[TL_SYSTEM_NAME_SIZE];
        for (int k = 0; k < TL_SYSTEM_NAME_SIZE; k++)
            lower[k] = tl_lower(parsed_nodes[i].node.name[k]);
        if (&parsed_nodes[i] != orphan)
            tl_suggest_for_word(&suggestion, parsed_nodes[i].node.name, lower);
    }
    tl_fail(error, "line %d: %s has the unknown parent %s.", orphan->parent->line,
            tl_quote(orphan->node.name).text, tl_quote(orphan->parent->text).text);
    if (tl_likely_name(&suggestion) && !tl_is_word(suggestion.typed, "none"))
        return tl_fail_with_suggestion(error, &suggestion);
    return tl_fail_more(error, " Leave \"parent\" out for a root.");
}

/* Converts each parent's name to an index. The names are sorted and found by binary search. A hash
 * table is avoided, because names that collide could make it very slow. */
static bool find_parents(tl_parsed_node *parsed_nodes, int count, entry *names, tl_error *error) {
    for (int i = 0; i < count; i++)
        names[i] = (entry){parsed_nodes[i].node.name, i};
    qsort(names, (size_t)count, sizeof *names, by_name_and_index);
    for (int i = 1; i < count; i++)
        if (by_name(&names[i - 1], &names[i]) == 0)
            return tl_fail(error,
                           "line %d: the name %s is used twice, first on line %d. Rename one.",
                           parsed_nodes[names[i].index].line, tl_quote(names[i].name).text,
                           parsed_nodes[names[i - 1].index].line);
    for (int i = 0; i < count; i++) {
        parsed_nodes[i].node.parent = -1;
        if (!parsed_nodes[i].parent)
            continue;
        const entry *found = bsearch(&(entry){parsed_nodes[i].parent->text}, names, (size_t)count,
                                     sizeof *names, by_name);
        if (!found)
            return refuse_parent(parsed_nodes, count, &parsed_nodes[i], error);
        parsed_nodes[i].node.parent = found->index;
    }
    return true;
}

/* Links each node to its first child and next sibling. Returns the first root, or −1. */
static int link_children(tl_parsed_node *parsed_nodes, int count) {
    int first_root = -1;
    for (int i = count - 1; i >= 0; i--) {
        int parent = parsed_nodes[i].node.parent;
        int *first = parent < 0 ? &first_root : &parsed_nodes[parent].first_child;
        parsed_nodes[i].next_sibling = *first;
        *first = i;
    }
    return first_root;
}

/* Reports a cycle of parents as an error. `start` is a node that cannot be reached from any root,
 * so it is either in a cycle or a descendant of a node in a cycle. */
static bool refuse_cycle(const tl_parsed_node *parsed_nodes, int count, int start,
                         tl_error *error) {
    for (int i = 0; i < count; i++)
        start = parsed_nodes[start].node.parent;
    int first = start;
    int length = 1;
    for (int i = parsed_nodes[start].node.parent; i != start;
         i = parsed_nodes[i].node.parent, length++)
        first = i < first ? i : first;

    tl_fail(error, "line %d: the parents form a cycle: ", parsed_nodes[first].line);
    for (int i = first; length > 0 && strlen(error->message) < 280;
         i = parsed_nodes[i].node.parent, length--)
        tl_fail_more(error, "%s → ", tl_quote(parsed_nodes[i].node.name).text);
    if (length > 0)
        tl_fail_more(error, "%d more → ", length);
    return tl_fail_more(error, "%s. Give one of them another parent, or none.",
                        tl_quote(parsed_nodes[first].node.name).text);
}

/* One entry of the depth-first traversal's stack. */
typedef struct {
    int index;      /* an index into the system's nodes */
    int next_child; /* an index into the parsed nodes */
    double min_scale, max_scale;
} level;

/* Copies every node that can be reached from a root into `nodes`, in depth-first order. Each parsed
 * node is marked as visited by setting its `line` to 0. */
static bool walk(tl_parsed_node *parsed_nodes, int first_root, tl_system_node *nodes,
                 tl_error *error) {
    level path[TL_SYSTEM_MAX_LEVELS + 1] = {{-1, first_root, 1, 1}};
    for (int depth = 0, count = 0; depth >= 0;) {
        level *above = &path[depth];
        if (above->next_child < 0) {
            depth--;
            continue;
        }
        tl_parsed_node *parsed = &parsed_nodes[above->next_child];
        if (depth == TL_SYSTEM_MAX_LEVELS)
            return tl_fail(error,
                           "line %d: %s is at depth %d, and the limit is %d levels. Give it a "
                           "parent nearer the root.",
                           parsed->line, tl_quote(parsed->node.name).text, depth + 1, depth);
        tl_vec3 s = parsed->node.scale;
        double minimum = above->min_scale * fmin(fabs(s.x), fmin(fabs(s.y), fabs(s.z)));
        double maximum = above->max_scale * fmax(fabs(s.x), fmax(fabs(s.y), fabs(s.z)));
        if (maximum > MAX_SCALE || minimum < 1 / MAX_SCALE)
            return tl_fail(error,
                           "line %d: the scales of %s and its ancestors multiply to %s. Use "
                           "\"size\", which children do not inherit.",
                           parsed->line, tl_quote(parsed->node.name).text,
                           maximum > MAX_SCALE ? "over 1e20" : "under 1e-20");
        nodes[count] = parsed->node;
        nodes[count].parent = above->index;
        parsed->line = 0;
        above->next_child = parsed->next_sibling;
        path[++depth] = (level){count++, parsed->first_child, minimum, maximum};
    }
    return true;
}

bool tl_build_system_tree(tl_parsed_node *parsed_nodes, tl_system *system, tl_error *error) {
    int count = system->count;
    entry *names = calloc((size_t)count, sizeof *names);
    bool ok =
        names ? find_parents(parsed_nodes, count, names, error) : tl_fail(error, "out of memory.");
    free(names);
    if (!ok || !walk(parsed_nodes, link_children(parsed_nodes, count), system->nodes, error))
        return false;
    for (int i = 0; i < count; i++)
        if (parsed_nodes[i].line > 0)
            return refuse_cycle(parsed_nodes, count, i, error);
    return true;
}
