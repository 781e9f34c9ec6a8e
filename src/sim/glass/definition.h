/* Checks that every value of a glass definition is within its limits. */
#pragma once

#include "sim/glass.h"

bool tl_glass_check(const tl_glass_def *def, tl_error *error);
