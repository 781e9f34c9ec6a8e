/* Decodes a picture of any format that the program reads. libwebp decodes WebP, and
 * formats/image.c decodes the others. */
#include "host/native/graphics.h"

#include <stdlib.h>
#include <webp/decode.h>

/* Decodes to four channels. The buffer has the size that was checked against the limits, and
 * libwebp refuses a picture that does not fit into it. */
static bool decode_webp(const uint8_t *bytes, size_t size, tl_image *image, tl_error *error) {
    tl_picture_size measured = tl_measure_picture(bytes, size);
    size_t count = (size_t)measured.width * measured.height;
    *image = (tl_image){(int)measured.width, (int)measured.height, 4, calloc(count, 4)};
    if (!image->pixels)
        return tl_fail(error, "out of memory.");
    return WebPDecodeRGBAInto(bytes, size, image->pixels, 4 * count, 4 * image->width) ||
           tl_fail(error, "the picture is damaged, cut short or animated. Save it again as a still "
                          "picture.");
}

/* WebP has no grey format, so a grey map holds the same value in red, green and blue. */
static void keep_red(tl_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        image->pixels[i] = image->pixels[4 * i];
    image->channels = 1;
}

bool read_picture(const uint8_t *bytes, size_t size, int channels, int largest_side,
                  tl_image *image, tl_error *error) {
    if (tl_picture_format_of(bytes, size) != TL_WEBP)
        return tl_read_image(bytes, size, channels, largest_side, image, error);
    *image = (tl_image){0};
    if (!tl_check_picture(bytes, size, error) || !decode_webp(bytes, size, image, error))
        return false;
    if (channels == 1)
        keep_red(image);
    else
        tl_multiply_alpha(image);
    tl_shrink_image(image, largest_side);
    return true;
}

bool read_model_picture(const tl_model_image *file, int largest_side, tl_image *image,
                        tl_error *error) {
    if (tl_picture_format_of(file->bytes, file->size) != TL_WEBP)
        return tl_read_model_image(file->bytes, file->size, largest_side, image, error);
    /* tl_model_measure_image has already checked the picture's size. */
    if (!decode_webp(file->bytes, file->size, image, error))
        return false;
    tl_shrink_image(image, largest_side);
    return true;
}
