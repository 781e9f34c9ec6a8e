/* JPEG and PNG pictures, decoded by stb_image. */
#pragma once

#include "formats/picture.h"

/* Rows run from the top. A pixel is one grey byte, or sRGB and alpha with the alpha multiplied in.
 */
typedef struct {
    int width, height, channels;
    uint8_t *pixels;
} tl_image;

/* Decodes to 1 or 4 channels, then halves the picture until neither side is over `largest_side`.
 * The caller frees image->pixels. */
bool tl_read_image(const uint8_t *bytes, size_t size, int channels, int largest_side,
                   tl_image *image, tl_error *error);

/* The same for a model's picture, whose reader has checked its size. It gets four channels as they
 * are stored, with no alpha multiplied in. */
bool tl_read_model_image(const uint8_t *bytes, size_t size, int largest_side, tl_image *image,
                         tl_error *error);
