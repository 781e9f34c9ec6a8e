/* Decodes JPEG and PNG images for textures, premultiplies alpha, and scales large images down. */
#include "formats/image.h"

#include "formats/stb_image.h"

#include <string.h>

static bool refuse(const uint8_t *bytes, size_t size, tl_error *error) {
    tl_picture_format format = tl_picture_format_of(bytes, size);
    if (format == TL_WEBP)
        return tl_fail(error, "this is a WebP picture, which the host has to decode.");
    if (format == TL_SVG)
        return tl_fail(error, "this is an SVG drawing, which only a browser can show. Save it as "
                              "JPEG or PNG.");
    if (tl_count_jpeg_scans(bytes, size) > TL_JPEG_MAX_SCANS)
        return tl_fail(error, "the JPEG has over %d scans. Save it again.", TL_JPEG_MAX_SCANS);
    return tl_refuse_picture(bytes, size, error);
}

void tl_multiply_alpha(tl_image *image) {
    uint8_t *end = image->pixels + (size_t)4 * (size_t)image->width * (size_t)image->height;
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4)
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
}

/* Halves the image's width and height by averaging each block of 2 × 2 pixels. This is safe to do
 * in place, because an output pixel never overwrites an input pixel that is still needed. */
static void halve(tl_image *image) {
    size_t channels = (size_t)image->channels;
    size_t stride = channels * (size_t)image->width;
    size_t right = image->width > 1 ? channels : 0;
    size_t down = image->height > 1 ? stride : 0;
    image->width = image->width > 1 ? image->width / 2 : 1;
    image->height = image->height > 1 ? image->height / 2 : 1;
    uint8_t *out = image->pixels;
    for (size_t y = 0; y < (size_t)image->height; y++) {
        for (size_t x = 0; x < (size_t)image->width; x++) {
            const uint8_t *in = image->pixels + 2 * (y * stride + x * channels);
            for (size_t c = 0; c < channels; c++, in++)
                *out++ = (uint8_t)((in[0] + in[right] + in[down] + in[down + right] + 2) / 4);
        }
    }
}

void tl_shrink_image(tl_image *image, int largest_side) {
    while (image->width > largest_side || image->height > largest_side)
        halve(image);
}

/* Returns whether stb_image finds the same image size as tl_measure_picture(), whose result is
 * checked against the limits. In a damaged file the two may differ, and the image could then exceed
 * the limits unnoticed. */
static bool has_measured_size(const uint8_t *bytes, size_t size, tl_image *image) {
    tl_picture_size measured = tl_measure_picture(bytes, size);
    return tl_stb_measure(bytes, size, &image->width, &image->height) &&
           (uint32_t)image->width == measured.width && (uint32_t)image->height == measured.height;
}

bool tl_read_image(const uint8_t *bytes, size_t size, int channels, int largest_side,
                   tl_image *image, tl_error *error) {
    *image = (tl_image){.channels = channels};
    if (!tl_check_picture(bytes, size, error))
        return false;
    if (has_measured_size(bytes, size, image))
        image->pixels = tl_stb_decode(bytes, size, channels, &image->width, &image->height);
    if (!image->pixels)
        return refuse(bytes, size, error);
    if (channels == 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        tl_multiply_alpha(image);
    tl_shrink_image(image, largest_side);
    return true;
}

bool tl_read_model_image(const uint8_t *bytes, size_t size, int largest_side, tl_image *image,
                         tl_error *error) {
    *image = (tl_image){.channels = 4};
    if (has_measured_size(bytes, size, image) && image->width <= TL_IMAGE_MAX_SIDE &&
        image->height <= TL_IMAGE_MAX_SIDE)
        image->pixels = tl_stb_decode(bytes, size, 4, &image->width, &image->height);
    if (!image->pixels)
        return refuse(bytes, size, error);
    tl_shrink_image(image, largest_side);
    return true;
}
