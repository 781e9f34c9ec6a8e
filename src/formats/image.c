#include "formats/image.h"

#include "formats/stb_image.h"

#include <string.h>

/* Whether the mark stands within the first `reach` bytes. */
static bool has_mark(const uint8_t *bytes, size_t size, const char *mark, size_t reach) {
    size_t length = strlen(mark);
    for (size_t at = 0; at < reach && at + length <= size; at++)
        if (memcmp(bytes + at, mark, length) == 0)
            return true;
    return false;
}

static bool refuse(const uint8_t *bytes, size_t size, tl_error *error) {
    static const struct {
        const char *mark;
        size_t reach;
        const char *kind;
    } others[] = {
        {"GIF8", 1, "a GIF"},
        {"WEBP", 9, "a WebP picture"},
        {"%PDF", 1, "a PDF"},
        {"ftyp", 5, "a HEIC or AVIF picture"},
        {"BM", 1, "a BMP"},
        {"II*", 1, "a TIFF"},
        {"<html", 512, "a web page, perhaps an error or login page"},
        {"<!DOCTYPE html", 512, "a web page, perhaps an error or login page"},
        {"<!doctype html", 512, "a web page, perhaps an error or login page"},
        {"<svg", 1024, "an SVG drawing"},
    };
    if (size == 0)
        return tl_fail(error, "the file is empty. Choose a JPEG or PNG picture.");
    if (tl_count_jpeg_scans(bytes, size) > TL_JPEG_MOST_SCANS)
        return tl_fail(error, "the JPEG has over %d scans. Save it again.", TL_JPEG_MOST_SCANS);
    if (has_mark(bytes, size, "\xFF\xD8\xFF", 1) || has_mark(bytes, size, "\x89PNG", 1))
        return tl_fail(error, "the picture is damaged or cut short. Save or copy it again.");
    for (int i = 0; i < TL_COUNT(others); i++)
        if (has_mark(bytes, size, others[i].mark, others[i].reach))
            return tl_fail(error, "this is %s. Use a picture saved as JPEG or PNG.",
                           others[i].kind);
    return tl_fail(error, "this is not a JPEG or PNG picture. Use one saved in those formats.");
}

/* So that filtering never drags in the colour of transparent pixels. */
static void multiply_alpha(tl_image *image) {
    uint8_t *end = image->pixels + (size_t)4 * (size_t)image->width * (size_t)image->height;
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4)
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
}

/* In place: each new pixel lies before the four that it averages. */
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

bool tl_read_image(const uint8_t *bytes, size_t size, int channels, int largest_side,
                   tl_image *image, tl_error *error) {
    *image = (tl_image){.channels = channels};
    if (size > TL_IMAGE_MOST_BYTES)
        return tl_fail(error, "the file is over %d MB. Use a smaller picture.",
                       TL_IMAGE_MOST_BYTES >> 20);
    if (!tl_stb_measure(bytes, size, &image->width, &image->height))
        return refuse(bytes, size, error);
    if (image->width > TL_IMAGE_MOST_SIDE || image->height > TL_IMAGE_MOST_SIDE ||
        image->width * image->height > TL_IMAGE_MOST_PIXELS)
        return tl_fail(error,
                       "the picture has %d × %d pixels; the limits are %d a side and %d million in "
                       "all. Scale it down.",
                       image->width, image->height, TL_IMAGE_MOST_SIDE,
                       TL_IMAGE_MOST_PIXELS / 1000000);
    image->pixels = tl_stb_decode(bytes, size, channels, &image->width, &image->height);
    if (!image->pixels)
        return refuse(bytes, size, error);
    if (channels == 4 && has_mark(bytes, size, "\x89PNG", 1))
        multiply_alpha(image);
    while (image->width > largest_side || image->height > largest_side)
        halve(image);
    return true;
}

bool tl_read_model_image(const uint8_t *bytes, size_t size, int largest_side, tl_image *image,
                         tl_error *error) {
    *image = (tl_image){.channels = 4};
    /* A damaged file may show stb_image another size than it showed the model's reader. */
    if (tl_stb_measure(bytes, size, &image->width, &image->height) &&
        image->width <= TL_IMAGE_MOST_SIDE && image->height <= TL_IMAGE_MOST_SIDE)
        image->pixels = tl_stb_decode(bytes, size, 4, &image->width, &image->height);
    if (!image->pixels)
        return refuse(bytes, size, error);
    while (image->width > largest_side || image->height > largest_side)
        halve(image);
    return true;
}
