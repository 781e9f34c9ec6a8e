/* The size of a JPEG or PNG picture, without decoding it. */
#include "formats/model.h"

#include <string.h>

typedef struct {
    uint32_t width, height;
} extent;

static uint32_t big_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* A JPEG file is segments: 0xFF, a kind and a length. One of the kinds 0xC0 to 0xCF, but for three
 * that are tables, starts the frame. */
static extent jpeg_extent(const uint8_t *bytes, size_t size) {
    for (size_t at = 2; at + 9 <= size;) {
        uint8_t kind = bytes[at + 1];
        if (bytes[at] != 0xFF || kind == 0xFF)
            at++; /* padding */
        else if (kind >> 4 == 0xC && kind != 0xC4 && kind != 0xC8 && kind != 0xCC)
            return (extent){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)};
        else
            at += 2 + (size_t)big_endian(bytes + at + 2, 2);
    }
    return (extent){0};
}

bool tl_model_measure_image(tl_model_image *image, tl_error *error) {
    const uint8_t *bytes = image->bytes;
    extent found = {0};
    if (image->size >= 24 && memcmp(bytes, "\x89PNG", 4) == 0 && memcmp(bytes + 12, "IHDR", 4) == 0)
        found = (extent){big_endian(bytes + 16, 4), big_endian(bytes + 20, 4)};
    else if (image->size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xD8)
        found = jpeg_extent(bytes, image->size);
    if (found.width == 0 || found.height == 0)
        return tl_fail(error, "this is not a JPEG or PNG picture, or it is damaged. Save it again "
                              "in one of those formats.");
    if (found.width > TL_MODEL_MOST_IMAGE_SIDE || found.height > TL_MODEL_MOST_IMAGE_SIDE)
        return tl_fail(error,
                       "the picture has %u × %u pixels, and the limit is %d a side. Scale it down.",
                       (unsigned)found.width, (unsigned)found.height, TL_MODEL_MOST_IMAGE_SIDE);
    image->width = (int)found.width;
    image->height = (int)found.height;
    return true;
}
