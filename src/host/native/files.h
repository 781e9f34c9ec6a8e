/* Reads whole files from the disk, and finds the assets that are compiled into the program. */
#pragma once

#include "base/error.h"
#include "host/native/embedded.h"

#include <stddef.h>
#include <stdint.h>

/* Returns a file's bytes, which the caller frees, or NULL. The path "-" means standard input.
 * Reading stops one byte past `limit`, which is enough for a reader to refuse the file. A file that
 * is known to be longer is not read at all, and `limit` + 1 zeros are returned. */
uint8_t *read_file(const char *path, size_t limit, size_t *size, tl_error *error);

/* Prints each line to standard error, after the path. `lines` may be NULL. */
void print_warnings(const char *path, const char *lines);

/* Returns the compiled-in copy of a file in assets/, or NULL. */
const tl_embedded *embedded_asset(const char *name);
