/* Decodes the binary star catalogue that stars.h describes. */
#include "formats/stars.h"

#include "sim/globe.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 8, STAR_BYTES = 6 };

static tl_star unpack(const uint8_t *bytes) {
    double right_ascension = (bytes[0] | bytes[1] << 8) * TL_TURN / 65536;
    double declination = (int16_t)(bytes[2] | bytes[3] << 8) * (TL_PI / 2) / 32767;
    tl_vec3 direction = tl_direction(right_ascension, declination);
    return (tl_star){{(float)direction.x, (float)direction.y, (float)direction.z},
                     (float)bytes[4] / 25 - 2,
                     (float)bytes[5] / 80 - 0.5F};
}

tl_star *tl_read_stars(const uint8_t *bytes, size_t size, int *count, tl_error *error) {
    size_t records = size > HEADER_BYTES ? (size - HEADER_BYTES) / STAR_BYTES : 0;
    if (records > TL_MAX_STARS) {
        tl_fail(error, "the catalogue has over %d stars.", TL_MAX_STARS);
        return NULL;
    }
    if (records == 0 || size != HEADER_BYTES + records * STAR_BYTES ||
        memcmp(bytes, "TLSTARS1", HEADER_BYTES) != 0) {
        tl_fail(error, "this is not a whole Tellurion star catalogue. Copy the file again.");
        return NULL;
    }
    tl_star *stars = malloc(records * sizeof *stars);
    if (!stars) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    for (size_t i = 0; i < records; i++)
        stars[i] = unpack(bytes + HEADER_BYTES + i * STAR_BYTES);
    *count = (int)records;
    return stars;
}
