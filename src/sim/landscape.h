/* An invented piece of Mars: a plain with mesas, craters of all sizes, and dunes in its hollows. */
#pragma once

#include <stdint.h>

enum { TL_LANDSCAPE_SIDE = 2048, TL_LANDSCAPE_PIXEL_M = 4 };

/* Heights in metres, row by row, for the caller to free; NULL if out of memory. The square joins
 * up with copies of itself on all sides. */
float *tl_make_landscape(uint32_t seed);
