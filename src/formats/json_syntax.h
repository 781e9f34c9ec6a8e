/* jsmn finds tokens, but lets much pass that is not JSON and cannot say what it missed. This checks
 * the grammar first. */
#pragma once

#include "base/error.h"

/* Overwrites comments and trailing commas with spaces, and returns the number of keys and values,
 * or 0 with an error. */
int tl_check_json(char *text, int max_values, tl_error *error);
