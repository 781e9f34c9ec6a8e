/* Cleans up the names of nodes and clips, and the paths of linked files. */
#include "formats/model/builder.h"

#include "base/scan.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_BYTES = 120, NAME_CAPACITY = MAX_NAME_BYTES + 16 };

static const char *copy_to_model(tl_builder *b, const char *text, size_t length) {
    char *copy = tl_alloc_model(b, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

const char *tl_copy_name(tl_builder *b, const char *text, const char *kind, int number) {
    char name[MAX_NAME_BYTES + 1];
    size_t length = text && *text ? tl_copy_as_line(text, name, sizeof name)
                                  : (size_t)snprintf(name, sizeof name, "%s_%d", kind, number);
    return copy_to_model(b, name, length);
}

typedef struct {
    const char *name;
    const char **owner;
} entry;

static int by_name(const void *first, const void *second) {
    return strcmp(((const entry *)first)->name, ((const entry *)second)->name);
}

static int by_name_and_owner(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = by_name(a, b);
    return order ? order : (a->owner > b->owner) - (a->owner < b->owner);
}

void tl_make_names_unique(tl_builder *b, void *items, int count, size_t item_size) {
    size_t total = (size_t)count;
    entry *entries = tl_alloc_scratch(b, total, sizeof *entries);
    if (!entries)
        return;
    for (size_t i = 0; i < total; i++) {
        const char **owner = (const char **)((char *)items + i * item_size);
        entries[i] = (entry){*owner, owner};
    }
    qsort(entries, total, sizeof *entries, by_name_and_owner);
    for (int i = 1, copies = 1; i < count; i++) {
        copies = by_name(&entries[i - 1], &entries[i]) == 0 ? copies + 1 : 1;
        if (copies == 1)
            continue;
        char name[NAME_CAPACITY] = "";
        size_t length = (size_t)snprintf(name, sizeof name, "%s.%d", entries[i].name, copies);
        while (bsearch(&(entry){.name = name}, entries, total, sizeof *entries, by_name))
            /* The new name is also in use, so add underscores. This ends at the latest when the
             * name is longer than every name in the file. */
            name[length++] = '_';
        *entries[i].owner = copy_to_model(b, name, length);
    }
}

bool tl_normalize_path(char *path) {
    char *out = path;
    for (const char *c = path; *c; c++) {
        bool is_slash = *c == '/' || *c == '\\';
        if (is_slash && out == path + 1 && path[0] == '.')
            out = path;
        else if (!is_slash || out == path || out[-1] != '/')
            *out++ = (char)(is_slash ? '/' : *c);
    }
    *out = '\0';
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < ' ' || *c == ':')
            return false;
    for (const char *part = path;; part += strcspn(part, "/") + 1) {
        size_t length = strcspn(part, "/");
        if (strspn(part, ". ") == length)
            return false;
        if (!part[length])
            return out - path < TL_MODEL_FILE_NAME_SIZE;
    }
}

const char *tl_linked_path(tl_builder *b, char *path) {
    tl_quoted written = tl_quote(path);
    if (tl_normalize_path(path))
        return path;
    char *slash = strrchr(path, '/');
    if (slash && tl_normalize_path(slash + 1)) {
        tl_warn(b, "%s is outside the model's folder. Put the file beside the model.",
                written.text);
        return slash + 1;
    }
    tl_warn(b, "%s is not the name of a file, and is left out.", written.text);
    return NULL;
}
