/* Radiance pictures (.hdr) that hold a panorama: all the way round from left to right, and from the
 * zenith at the top to the nadir. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_RADIANCE_MAX_BYTES = 128 << 20,
    TL_RADIANCE_MAX_SIDE = 16384,
    TL_PANORAMA_MAX_SIDE = 2048, /* a larger one is averaged down as it is read */
};

/* Rows run from the top. A pixel is linear light as OpenGL's RGB9_E5: red, green and blue in nine
 * bits each from the lowest, then an exponent of five that they share. */
typedef struct {
    int width, height;
    uint32_t *pixels;
} tl_panorama;

/* The caller frees panorama->pixels, which is NULL after a failure. */
bool tl_read_radiance(const uint8_t *bytes, size_t size, tl_panorama *panorama, tl_error *error);
