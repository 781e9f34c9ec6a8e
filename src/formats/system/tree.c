/* From nodes that name their parents, in any order, to a tree. */
#include "formats/system/reader.h"

#include "base/scan.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

/* Of all the scales down to a node. With lengths of up to 1e12, even a float holds every place. */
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

static bool refuse_parent(const tl_draft *drafts, int count, const tl_draft *orphan,
                          tl_error *error) {
    tl_suggestion suggestion = tl_suggestion_for(orphan->parent->text);
    for (int i = 0; i < count; i++) {
        char lower[TL_SYSTEM_NAME_SIZE];
        for (int k = 0; k < TL_SYSTEM_NAME_SIZE; k++)
            lower[k] = tl_lower(drafts[i].node.name[k]);
        if (&drafts[i] != orphan)
            tl_suggest_for_word(&suggestion, drafts[i].node.name, lower);
    }
    tl_fail(error, "line %d: %s has the unknown parent %s.", orphan->parent->line,
            tl_quote(orphan->node.name).text, tl_quote(orphan->parent->text).text);
    if (tl_likely_name(&suggestion) && !tl_is_word(suggestion.typed, "none"))
        return tl_fail_with_suggestion(error, &suggestion);
    return tl_fail_more(error, " Leave \"parent\" out for a root.");
}

/* Sets each parent to its index among the drafts. No choice of names can slow a sorted list. */
static bool find_parents(tl_draft *drafts, int count, entry *names, tl_error *error) {
    for (int i = 0; i < count; i++)
        names[i] = (entry){drafts[i].node.name, i};
    qsort(names, (size_t)count, sizeof *names, by_name_and_index);
    for (int i = 1; i < count; i++)
        if (by_name(&names[i - 1], &names[i]) == 0)
            return tl_fail(error,
                           "line %d: the name %s is used twice, first on line %d. Rename one.",
                           drafts[names[i].index].line, tl_quote(names[i].name).text,
                           drafts[names[i - 1].index].line);
    for (int i = 0; i < count; i++) {
        drafts[i].node.parent = -1;
        if (!drafts[i].parent)
            continue;
        const entry *found =
            bsearch(&(entry){drafts[i].parent->text}, names, (size_t)count, sizeof *names, by_name);
        if (!found)
            return refuse_parent(drafts, count, &drafts[i], error);
        drafts[i].node.parent = found->index;
    }
    return true;
}

/* Returns the first root, or −1. */
static int link_children(tl_draft *drafts, int count) {
    int first_root = -1;
    for (int i = count - 1; i >= 0; i--) {
        int parent = drafts[i].node.parent;
        int *first = parent < 0 ? &first_root : &drafts[parent].first_child;
        drafts[i].next_sibling = *first;
        *first = i;
    }
    return first_root;
}

/* From a node that no root leads to: it is in a cycle, or hangs from one. */
static bool refuse_cycle(const tl_draft *drafts, int count, int start, tl_error *error) {
    for (int i = 0; i < count; i++)
        start = drafts[start].node.parent;
    int first = start;
    int length = 1;
    for (int i = drafts[start].node.parent; i != start; i = drafts[i].node.parent, length++)
        first = i < first ? i : first;

    tl_fail(error, "line %d: the parents form a cycle: ", drafts[first].line);
    for (int i = first; length > 0 && strlen(error->message) < 280;
         i = drafts[i].node.parent, length--)
        tl_fail_more(error, "%s → ", tl_quote(drafts[i].node.name).text);
    if (length > 0)
        tl_fail_more(error, "%d more → ", length);
    return tl_fail_more(error, "%s. Give one of them another parent, or none.",
                        tl_quote(drafts[first].node.name).text);
}

/* A step of the way from a root to a node. */
typedef struct {
    int index;      /* in the system */
    int next_child; /* among the drafts */
    double min_scale, max_scale;
} level;

/* Moves the nodes that a root leads to into the system, and marks their drafts with line 0. */
static bool walk(tl_draft *drafts, int first_root, tl_system_node *nodes, tl_error *error) {
    level path[TL_SYSTEM_MAX_LEVELS + 1] = {{-1, first_root, 1, 1}};
    for (int depth = 0, count = 0; depth >= 0;) {
        level *above = &path[depth];
        if (above->next_child < 0) {
            depth--;
            continue;
        }
        tl_draft *draft = &drafts[above->next_child];
        if (depth == TL_SYSTEM_MAX_LEVELS)
            return tl_fail(error,
                           "line %d: %s is at depth %d, and the limit is %d levels. Give it a "
                           "parent nearer the root.",
                           draft->line, tl_quote(draft->node.name).text, depth + 1, depth);
        tl_vec3 s = draft->node.scale;
        double minimum = above->min_scale * fmin(fabs(s.x), fmin(fabs(s.y), fabs(s.z)));
        double limit = above->max_scale * fmax(fabs(s.x), fmax(fabs(s.y), fabs(s.z)));
        if (limit > MAX_SCALE || minimum < 1 / MAX_SCALE)
            return tl_fail(error,
                           "line %d: the scales of %s and its ancestors multiply to %s. Use "
                           "\"size\", which children do not inherit.",
                           draft->line, tl_quote(draft->node.name).text,
                           limit > MAX_SCALE ? "over 1e20" : "under 1e-20");
        nodes[count] = draft->node;
        nodes[count].parent = above->index;
        draft->line = 0;
        above->next_child = draft->next_sibling;
        path[++depth] = (level){count++, draft->first_child, minimum, limit};
    }
    return true;
}

bool tl_arrange_drafts(tl_draft *drafts, tl_system *system, tl_error *error) {
    int count = system->count;
    entry *names = calloc((size_t)count, sizeof *names);
    bool ok = names ? find_parents(drafts, count, names, error) : tl_fail(error, "out of memory.");
    free(names);
    if (!ok || !walk(drafts, link_children(drafts, count), system->nodes, error))
        return false;
    for (int i = 0; i < count; i++)
        if (drafts[i].line > 0)
            return refuse_cycle(drafts, count, i, error);
    return true;
}
