/* Reads an image's format and size from its header, and explains why other files
 * are refused. */
#include "formats/picture.h"

#include "base/bytes.h"
#include <string.h>

/* A JPEG file is a sequence of segments, each with 0xFF, a marker and a length. The size is in the
 * start-of-frame segment, whose marker is one of 0xC0 to 0xCF except 0xC4, 0xC8 and 0xCC. */
static tl_picture_size jpeg_size(const uint8_t *bytes, size_t size) {
    for (size_t at = 2; at + 9 <= size;) {
        uint8_t kind = bytes[at + 1];
        if (bytes[at] != 0xFF || kind == 0xFF)
            at++; /* Skip padding between segments. */
        else if (kind >> 4 == 0xC && kind != 0xC4 && kind != 0xC8 && kind != 0xCC)
            return (tl_picture_size){tl_big_endian(bytes + at + 7, 2),
                                     tl_big_endian(bytes + at + 5, 2)};
        else
            at += 2 + (size_t)tl_big_endian(bytes + at + 2, 2);
    }
    return (tl_picture_size){0};
}

/* Returns whether the signature starts within the first `search_bytes` bytes. */
static bool has_signature(const uint8_t *bytes, size_t size, const char *signature,
                          size_t search_bytes) {
    size_t length = strlen(signature);
    for (size_t at = 0; at < search_bytes && at + length <= size; at++)
        if (memcmp(bytes + at, signature, length) == 0)
            return true;
    return false;
}

static bool is_svg(const uint8_t *bytes, size_t size) {
    enum { SEARCH_BYTES = 4096 }; /* A prolog and comments may come before the root element. */
    size_t at = has_signature(bytes, size, "\xEF\xBB\xBF", 1) ? 3 : 0;
    while (at < size && bytes[at] <= ' ')
        at++;
    return at < size && bytes[at] == '<' && has_signature(bytes, size, "<svg", SEARCH_BYTES) &&
           !has_signature(bytes, size, "html", at + sizeof "<!DOCTYPE ") &&
           !has_signature(bytes, size, "<html", SEARCH_BYTES);
}

tl_picture_format tl_picture_format_of(const uint8_t *bytes, size_t size) {
    if (has_signature(bytes, size, "\xFF\xD8", 1))
        return TL_JPEG;
    if (has_signature(bytes, size, "\x89PNG", 1))
        return TL_PNG;
    if (has_signature(bytes, size, "RIFF", 1) && has_signature(bytes, size, "WEBP", 9))
        return TL_WEBP;
    return is_svg(bytes, size) ? TL_SVG : TL_OTHER_FORMAT;
}

/* Reads the size of a WebP image. The file's first chunk is lossy (VP8), lossless (VP8L) or
 * extended (VP8X), and each of these stores the size differently. */
static tl_picture_size webp_size(const uint8_t *bytes, size_t size) {
    enum { MASK = (1 << 14) - 1 };
    if (size < 30)
        return (tl_picture_size){0};
    if (bytes[15] == 'X')
        return (tl_picture_size){tl_little_endian(bytes + 24, 3) + 1,
                                 tl_little_endian(bytes + 27, 3) + 1};
    uint32_t bits = tl_little_endian(bytes + 21, 4);
    if (bytes[15] == 'L')
        return (tl_picture_size){(bits & MASK) + 1, (bits >> 14 & MASK) + 1};
    return (tl_picture_size){tl_little_endian(bytes + 26, 2) & MASK,
                             tl_little_endian(bytes + 28, 2) & MASK};
}

tl_picture_size tl_measure_picture(const uint8_t *bytes, size_t size) {
    tl_picture_format format = tl_picture_format_of(bytes, size);
    if (format == TL_WEBP)
        return webp_size(bytes, size);
    if (size >= 24 && format == TL_PNG && memcmp(bytes + 12, "IHDR", 4) == 0)
        return (tl_picture_size){tl_big_endian(bytes + 16, 4), tl_big_endian(bytes + 20, 4)};
    return format == TL_JPEG ? jpeg_size(bytes, size) : (tl_picture_size){0};
}

bool tl_refuse_picture(const uint8_t *bytes, size_t size, tl_error *error) {
    static const struct {
        const char *signature;
        size_t search_bytes;
        const char *kind;
    } others[] = {
        {"GIF8", 1, "a GIF"},
        {"%PDF", 1, "a PDF"},
        {"ftyp", 5, "a HEIC or AVIF picture"},
        {"BM", 1, "a BMP"},
        {"II*", 1, "a TIFF"},
        {"<html", 512, "a web page, perhaps an error or login page"},
        {"<!DOCTYPE html", 512, "a web page, perhaps an error or login page"},
        {"<!doctype html", 512, "a web page, perhaps an error or login page"},
    };
    if (size == 0)
        return tl_fail(error, "the file is empty. Choose a JPEG or PNG picture.");
    if (tl_picture_format_of(bytes, size) != TL_OTHER_FORMAT)
        return tl_fail(error, "the picture is damaged or cut short. Save or copy it again.");
    for (int i = 0; i < TL_COUNT(others); i++)
        if (has_signature(bytes, size, others[i].signature, others[i].search_bytes))
            return tl_fail(error, "this is %s. Use a picture saved as JPEG or PNG.",
                           others[i].kind);
    return tl_fail(error, "this is not a JPEG or PNG picture. Use one saved in those formats.");
}

bool tl_check_picture(const uint8_t *bytes, size_t size, tl_error *error) {
    if (size > TL_IMAGE_MAX_BYTES)
        return tl_fail(error, "the file is over %d MB. Use a smaller picture.",
                       TL_IMAGE_MAX_BYTES >> 20);
    if (tl_picture_format_of(bytes, size) == TL_SVG)
        return true;
    tl_picture_size found = tl_measure_picture(bytes, size);
    if (found.width == 0 || found.height == 0)
        return tl_refuse_picture(bytes, size, error);
    if (found.width > TL_IMAGE_MAX_SIDE || found.height > TL_IMAGE_MAX_SIDE ||
        found.width * found.height > TL_IMAGE_MAX_PIXELS)
        return tl_fail(error,
                       "the picture has %u × %u pixels; the limits are %d a side and %d million in "
                       "all. Scale it down.",
                       (unsigned)found.width, (unsigned)found.height, TL_IMAGE_MAX_SIDE,
                       TL_IMAGE_MAX_PIXELS / 1000000);
    return true;
}
