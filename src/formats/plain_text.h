/* Normalises text files, whose line ends and special characters depend on the editor, shell or
 * spreadsheet that saved them. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Returns a normalised copy of UTF-8 text, which the caller frees. In the copy, lines end in \n,
 * no-break spaces become spaces, typographic minus signs become hyphens, and byte order marks are
 * removed. Returns NULL and sets the error if the file is compressed or binary, or if memory runs
 * out. The host must convert other encodings to UTF-8 first. */
char *tl_plain_text(const uint8_t *bytes, size_t size, tl_error *error);

/* Returns the code point of a UTF-16 surrogate pair, or 0 if the two units are not a pair. */
unsigned tl_join_surrogates(unsigned first, unsigned second);

/* Writes a code point as UTF-8 and returns the position after it. Zero or an invalid code point
 * becomes U+FFFD. */
char *tl_put_code_point(char *out, unsigned code_point);
