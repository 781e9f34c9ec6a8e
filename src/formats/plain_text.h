/* Text files as editors, shells and spreadsheets save them. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* A tidy copy of UTF-8 text for the caller to free, or NULL. The host converts other encodings
 * first. In the copy lines end in \n, no-break spaces are spaces, typographic minus signs are
 * hyphens, and byte order marks are gone. A compressed or binary file is named as such. */
char *tl_plain_text(const uint8_t *bytes, size_t size, tl_error *error);

/* The character that two units of UTF-16 make together, or 0 if they are no pair. */
unsigned tl_join_surrogates(unsigned first, unsigned second);

/* Writes UTF-8, or U+FFFD for what is no character, and returns its end. */
char *tl_put_code_point(char *out, unsigned code_point);
