/* The parsers behind tl_param_parse for the numeric types. Their text has been through tl_tidy. */
#pragma once

#include "scenes/param.h"

bool tl_parse_number(const tl_param *param, const char *text, tl_value *value, tl_error *error);
bool tl_parse_vector(const tl_param *param, const char *text, tl_value *value, tl_error *error);
bool tl_parse_colour(const char *text, tl_value *value, tl_error *error);
