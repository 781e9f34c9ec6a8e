/* A procedural Mars-like terrain: a plain with mesas, craters of all sizes, and dunes in the
 * hollows. */
#pragma once

#include <stdint.h>

enum { TL_LANDSCAPE_SIDE = 2048, TL_LANDSCAPE_PIXEL_M = 4 };

/* Returns a square grid of heights in metres, row by row, or NULL if memory runs out. The caller
 * frees the array. The terrain tiles seamlessly in both directions. */
float *tl_make_landscape(uint32_t seed);
