/* A user's text files in any encoding, converted by ICU to the UTF-8 that the core reads. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* read_file for a file that may be text. UTF-8, and a file that is binary, stay as they are. */
uint8_t *read_as_utf8(const char *path, size_t limit, size_t *size, tl_error *error);
