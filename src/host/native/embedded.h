/* Files that tools/embed.cmake has compiled into the program. */
#pragma once

#include <stddef.h>
#include <string.h>

/* A table of these ends with one that has no name. A zero byte follows each file's bytes. */
typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} tl_embedded;

static inline const tl_embedded *tl_embedded_find(const tl_embedded *table, const char *name,
                                                  size_t name_length) {
    for (; table->name; table++)
        if (strlen(table->name) == name_length && memcmp(table->name, name, name_length) == 0)
            return table;
    return NULL;
}
