/* What can be told of a picture without decoding it. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The largest file, side and area that are read. */
enum {
    TL_IMAGE_MAX_BYTES = 32 << 20,
    TL_IMAGE_MAX_SIDE = 16384,
    TL_IMAGE_MAX_PIXELS = 8192 * 4096,
};

/* Only a browser can decode WebP and SVG. */
typedef enum { TL_OTHER_FORMAT, TL_JPEG, TL_PNG, TL_WEBP, TL_SVG } tl_picture_format;

tl_picture_format tl_picture_format_of(const uint8_t *bytes, size_t size);

/* In pixels, as they are stored. Both are 0 for a damaged file, an SVG drawing or an unknown
 * format. */
typedef struct {
    uint32_t width, height;
} tl_picture_size;

tl_picture_size tl_measure_picture(const uint8_t *bytes, size_t size);

/* Whether the file has one of those formats and is within the limits. */
bool tl_check_picture(const uint8_t *bytes, size_t size, tl_error *error);

/* The message for a file that cannot be decoded, which names its kind. Returns false. */
bool tl_refuse_picture(const uint8_t *bytes, size_t size, tl_error *error);
