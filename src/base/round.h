/* Round numbers, for scales that people read. */
#pragma once

#include <math.h>

/* The largest of 1, 2 and 5 times a power of ten that is not above x. */
static inline double tl_round_step(double x) {
    double power = pow(10, floor(log10(x)));
    return power * (x >= 5 * power ? 5 : x >= 2 * power ? 2 : 1);
}
