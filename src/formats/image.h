/* Decodes JPEG and PNG images with stb_image. */
#pragma once

#include "formats/picture.h"

/* A decoded image. Rows run from top to bottom. A pixel is either one grey byte, or four bytes of
 * sRGB colour with premultiplied alpha. */
typedef struct {
    int width, height, channels;
    uint8_t *pixels;
} tl_image;

/* Decodes to 1 or 4 channels, then halves the image until neither side exceeds `largest_side`. The
 * caller frees image->pixels. */
bool tl_read_image(const uint8_t *bytes, size_t size, int channels, int largest_side,
                   tl_image *image, tl_error *error);

/* Like tl_read_image(), but for a model's texture. The result has four channels, and its alpha is
 * not premultiplied. The limit on the sides applies, but not the limits on file size and area. */
bool tl_read_model_image(const uint8_t *bytes, size_t size, int largest_side, tl_image *image,
                         tl_error *error);

/* Premultiplies the alpha of an image with four channels, so that texture filtering does not mix in
 * the colour of transparent pixels. */
void tl_multiply_alpha(tl_image *image);

/* Halves the image until neither side exceeds `largest_side`. */
void tl_shrink_image(tl_image *image, int largest_side);
