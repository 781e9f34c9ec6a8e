/* Converts a user's text files from any encoding to UTF-8, with ICU. The core reads only UTF-8. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Like read_file, but converts text to UTF-8. UTF-8 files and binary files are returned unchanged.
 */
uint8_t *read_as_utf8(const char *path, size_t limit, size_t *size, tl_error *error);
