/* Reads the star catalogue that tools/assets/stars.py writes.
 *
 * The file starts with the 8 bytes "TLSTARS1". Each star then takes 6 bytes, little-endian:
 *
 *   u16  right ascension, J2000, in 65536ths of a turn
 *   i16  declination, J2000, in 32767ths of 90°
 *   u8   (visual magnitude + 2) × 25
 *   u8   (B−V colour index + 0.5) × 80 */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { TL_MAX_STARS = 200000 };

typedef struct {
    float direction[3]; /* in the j2000 frame of sim/globe.h */
    float magnitude;
    float colour_index;
} tl_star;

/* Returns an array of `*count` stars, which the caller frees. Returns NULL on failure. */
tl_star *tl_read_stars(const uint8_t *bytes, size_t size, int *count, tl_error *error);
