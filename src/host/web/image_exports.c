/* Checks that a picture can be decoded. `tellurion-site` needs this because it runs without a
 * browser. For WebP and SVG, only the header is checked. */
#include "host/web/exports.h"

#include "formats/image.h"

#include <stdlib.h>

TL_EXPORT bool tl_web_try_picture(const uint8_t *bytes, size_t size) {
    tl_picture_format format = tl_picture_format_of(bytes, size);
    if (format == TL_WEBP || format == TL_SVG)
        return tl_check_picture(bytes, size, &tl_web_error);
    tl_image image;
    bool ok = tl_read_image(bytes, size, 1, TL_IMAGE_MAX_SIDE, &image, &tl_web_error);
    free(image.pixels);
    return ok;
}
