/* Checks and decodes a height map in a 16-bit greyscale PNG. */
#include "formats/terrain/height_image.h"

#include "base/bytes.h"
#include "formats/stb_image.h"

#include <math.h>
#include <string.h>

/* Byte offsets in a PNG file, whose first chunk is always the header. */
enum { FIRST_CHUNK = 8, WIDTH = 16, HEIGHT = 20, DEPTH = 24, COLOUR_TYPE = 25, HEADER_END = 33 };

/* Returns the grey level that the tRNS chunk marks as transparent, or NaN if there is no such
 * chunk. Each PNG chunk consists of a length, a name, the data and a checksum. */
static double transparent_level(const uint8_t *bytes, size_t size) {
    for (uint64_t at = FIRST_CHUNK; at + 14 <= size;
         at += 12 + (uint64_t)tl_big_endian(bytes + at, 4))
        if (memcmp(bytes + at + 4, "tRNS", 4) == 0)
            return tl_big_endian(bytes + at + 8, 2);
    return NAN;
}

static bool damaged(tl_error *error) {
    return tl_fail(error, "the PNG is damaged or truncated, or memory ran out. Copy it again.");
}

static bool check_header(const uint8_t *bytes, size_t size, tl_error *error) {
    if (!tl_check_height_image_size(size, error))
        return false;
    if (size < HEADER_END || memcmp(bytes, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", WIDTH) != 0)
        return damaged(error);
    if (bytes[DEPTH] != 16 || bytes[COLOUR_TYPE] != 0)
        return tl_fail(error,
                       "the PNG is %d-bit %s. Save the heights as 16-bit grey with no alpha.",
                       bytes[DEPTH], bytes[COLOUR_TYPE] ? "with colour or alpha" : "grey");
    double width = tl_big_endian(bytes + WIDTH, 4);
    double height = tl_big_endian(bytes + HEIGHT, 4);
    if (fmax(width, height) > TL_RASTER_MAX_SIDE || width * height > TL_HEIGHT_IMAGE_MAX_PIXELS)
        return tl_fail(error,
                       "the PNG has %.0f × %.0f pixels; the limits are 65,536 a side and 8193 × "
                       "8193 in all. Crop it or scale it down.",
                       width, height);
    return true;
}

uint8_t *tl_read_height_image(const uint8_t *bytes, size_t size, tl_raster *raster,
                              tl_error *error) {
    if (!check_header(bytes, size, error))
        return NULL;
    int width = 0;
    int height = 0;
    uint16_t *samples = tl_stb_decode_grey_16(bytes, size, &width, &height);
    *raster = tl_plain_raster(width, height, TL_UINT16);
    raster->no_data_values[0] = transparent_level(bytes, size);
    if (!samples)
        damaged(error);
    return (uint8_t *)samples;
}
