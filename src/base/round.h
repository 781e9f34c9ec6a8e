/* Chooses round numbers for axis ticks and scale bars. */
#pragma once

#include <math.h>

/* Returns the largest number not above x that is 1, 2 or 5 times a power of ten. */
static inline double tl_round_step(double x) {
    double power = pow(10, floor(log10(x)));
    return power * (x >= 5 * power ? 5 : x >= 2 * power ? 2 : 1);
}
