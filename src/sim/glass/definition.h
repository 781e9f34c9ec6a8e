/* The limits of a definition. */
#pragma once

#include "sim/glass.h"

bool tl_glass_check(const tl_glass_def *def, tl_error *error);
