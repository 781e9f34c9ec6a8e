/* Normalises text files as editors, shells and spreadsheets save them. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Returns a normalised copy of UTF-8 text, which the caller frees, or NULL. The host converts other
 * encodings first. In the copy, lines end in \n, no-break spaces are spaces, typographic minus
 * signs are hyphens, and byte order marks are removed. A compressed or binary file gives an error
 * that says so. */
char *tl_plain_text(const uint8_t *bytes, size_t size, tl_error *error);

/* Returns the code point of a UTF-16 surrogate pair, or 0 if the two units are not a pair. */
unsigned tl_join_surrogates(unsigned first, unsigned second);

/* Writes a code point as UTF-8 and returns the position after it. An invalid code point becomes
 * U+FFFD. */
char *tl_put_code_point(char *out, unsigned code_point);
