/* Error handling. A function that meets a user's mistake returns false and fills in a tl_error,
 * whose message says what was wrong and what to do. */
#pragma once

#include "base/macros.h"

#include <stdbool.h>

typedef struct {
    char message[512];
} tl_error;

/* Sets the message and returns false, so that a caller can write `return tl_fail(error, …)`. */
bool tl_fail(tl_error *error, const char *format, ...) TL_PRINTF(2);

/* Appends to the message and returns false. */
bool tl_fail_more(tl_error *error, const char *format, ...) TL_PRINTF(2);

/* Puts `subject` and a colon before the message, and returns false. */
bool tl_fail_in(tl_error *error, const char *subject);

typedef struct {
    char text[128];
} tl_quoted;

/* Returns a user's text for use in a message: in quotes, on one line, and truncated if it
 * is long. */
tl_quoted tl_quote(const char *text);
