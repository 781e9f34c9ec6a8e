/* Identifies, measures and checks an image file without decoding it. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The limits on an image's file size, side and area. */
enum {
    TL_IMAGE_MAX_BYTES = 32 << 20,
    TL_IMAGE_MAX_SIDE = 16384,
    TL_IMAGE_MAX_PIXELS = 8192 * 4096,
};

/* The host decodes WebP, and only a browser can decode SVG. */
typedef enum { TL_OTHER_FORMAT, TL_JPEG, TL_PNG, TL_WEBP, TL_SVG } tl_picture_format;

tl_picture_format tl_picture_format_of(const uint8_t *bytes, size_t size);

/* An image's width and height in pixels, as its header gives them. Both are 0 for a damaged file,
 * an SVG drawing or an unknown format. */
typedef struct {
    uint32_t width, height;
} tl_picture_size;

tl_picture_size tl_measure_picture(const uint8_t *bytes, size_t size);

/* Checks that the file has a known format and is within the limits. An SVG drawing has no size in
 * pixels, so only its file size is checked. */
bool tl_check_picture(const uint8_t *bytes, size_t size, tl_error *error);

/* Sets the error for a file that cannot be decoded, naming its type if possible. Returns false. */
bool tl_refuse_picture(const uint8_t *bytes, size_t size, tl_error *error);
