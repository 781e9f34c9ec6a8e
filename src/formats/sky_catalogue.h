/* Reads the catalogue of stars and constellations, assets/sky.bin. */
#pragma once

#include "base/error.h"
#include "sim/star.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { TL_IN_ENGLISH, TL_IN_GERMAN, TL_NAME_LANGUAGES } tl_name_language;

typedef struct {
    int star; /* an index into `stars` */
    const char *names[TL_NAME_LANGUAGES];
} tl_named_star;

typedef struct {
    const char *names[TL_NAME_LANGUAGES];
    float label_direction[3]; /* where its name goes, in the j2000 frame */
    int rank;                 /* from 1 for the best known constellations to 3 */
} tl_constellation;

typedef struct {
    tl_catalogue_star *stars;   /* the brightest first */
    tl_named_star *named_stars; /* the brightest first */
    tl_constellation *constellations;
    uint16_t (*lines)[2]; /* the constellations' lines, as pairs of indices into `stars` */
    int star_count, named_star_count, constellation_count, line_count;
    uint32_t checksum; /* of the file, so that a renderer can tell two catalogues apart */
} tl_sky_catalogue;

/* Returns NULL, with a message, if the file is damaged. */
tl_sky_catalogue *tl_read_sky_catalogue(const uint8_t *bytes, size_t size, tl_error *error);
void tl_free_sky_catalogue(tl_sky_catalogue *catalogue);

/* Finds a star by its name in any of the languages, ignoring case, accents, spaces and hyphens.
 * Returns NULL if there is none. */
const tl_named_star *tl_find_star(const tl_sky_catalogue *catalogue, const char *name);
