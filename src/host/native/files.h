#pragma once

#include "base/error.h"
#include "host/native/embedded.h"

#include <stddef.h>
#include <stdint.h>

/* A file's bytes for the caller to free, or NULL; the path - is standard input. Reading stops one
 * byte past `most`, which is enough for a format's reader to refuse the file. One that is known to
 * be longer is not read at all, and gives that many zeros. */
uint8_t *read_file(const char *path, size_t limit, size_t *size, tl_error *error);

/* To standard error. `lines` may be NULL. */
void print_warnings(const char *path, const char *lines);

/* A file of assets/, which the program holds. */
const tl_embedded *shipped_file(const char *name);
