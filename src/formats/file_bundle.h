/* A file and the neighbours that it names, in one block of bytes, which is how a host hands them to
 * a scene. TL_BUNDLE_MARK comes first. Then each file has its name, a zero byte, its size in four
 * bytes with the lowest first, and its contents. The first file is the one that was opened. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TL_BUNDLE_MARK "parcel\r\n"
/* The size of a file that the host looked for and did not find. */
#define TL_BUNDLE_ABSENT UINT32_MAX

typedef struct {
    const char *name;
    const uint8_t *bytes; /* NULL if it is absent */
    size_t size;
} tl_bundled_file;

/* How a reader asks its host for a neighbour. */
typedef void tl_want(void *host, const char *name);

/* "tellurion:NAME" stands for NAME in assets/. NULL for any other neighbour. */
const char *tl_shipped_name(const char *name);

/* Bytes that are no parcel are one file, whose name is empty. */
tl_bundled_file tl_bundle_first(const uint8_t *bundle, size_t size);

/* False if the host has yet to look for this neighbour. */
bool tl_bundle_find(const uint8_t *bundle, size_t size, const char *name, tl_bundled_file *file);

/* The same for one of many, which is quick if they are sought in the order that they were wanted.
 * `place` starts as 0, and keeps where the last one ended. */
bool tl_bundle_find_next(const uint8_t *bundle, size_t size, const char *name, size_t *place,
                         tl_bundled_file *file);
