/* Files that tools/embed.cmake has compiled into the program. */
#pragma once

#include <stddef.h>

/* A table of files ends with an entry that has no name. A zero byte follows each file's bytes. */
typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} tl_embedded;

extern const tl_embedded tl_assets_files[], tl_locales_files[];
