/* Reads the catalogue of stars and constellations, assets/sky.bin, which tools/assets/sky.py
 * writes.
 *
 * Numbers are little-endian, and a name is UTF-8 text that ends with a zero byte. The file starts
 * with the 8 bytes "TLSKYCT1" and five u16, which count these records:
 *
 *   star           a place; i16 proper motion to the east and i16 to the north, in 4000ths of an
 *                  arcsecond a year; u8 hundredths of a magnitude fainter than the star before (for
 *                  the first star, than magnitude −2); u8 (B−V + 0.5) × 50
 *   named star     u16 index of a star; the English name; the German name
 *   alias          u16 index of a named star; a name
 *   constellation  a place; u8 rank; the English name; the German name
 *   line           u16 index of a star, for each end
 *
 * A place is in the j2000 frame. It is a u24 right ascension, in which 2²⁴ is a turn, and a u24
 * declination, from 0 at the south pole to 2²⁴ − 1 at the north pole. */
#pragma once

#include "base/error.h"
#include "base/suggest.h"
#include "sim/star.h"

#include <stddef.h>
#include <stdint.h>

enum { TL_SKY_CATALOGUE_MAX_BYTES = 2 << 20, TL_MAX_SKY_NAME_BYTES = 63 };

typedef enum { TL_IN_ENGLISH, TL_IN_GERMAN, TL_NAME_LANGUAGES } tl_name_language;

typedef struct {
    int star; /* an index into `stars` */
    const char *names[TL_NAME_LANGUAGES];
} tl_named_star;

/* Another name that a user may type, such as "Alpha Centauri". It is not used as a label. */
typedef struct {
    const char *name;
    int named_star; /* an index into `named_stars` */
} tl_star_alias;

typedef struct {
    const char *names[TL_NAME_LANGUAGES];
    float label_direction[3]; /* where its name goes, in the j2000 frame */
    int rank;                 /* from 1 for the best known constellations to 3 */
} tl_constellation;

typedef struct {
    tl_catalogue_star *stars;   /* the brightest first */
    tl_named_star *named_stars; /* the brightest first */
    tl_star_alias *aliases;
    tl_constellation *constellations;
    uint16_t (*lines)[2]; /* the constellations' lines, as pairs of indices into `stars` */
    int star_count, named_star_count, alias_count, constellation_count, line_count;
    uint32_t checksum; /* of the file, so that a renderer can tell two catalogues apart */
} tl_sky_catalogue;

/* Returns NULL, with a message, if the file is damaged. The result does not refer to `bytes`. */
tl_sky_catalogue *tl_read_sky_catalogue(const uint8_t *bytes, size_t size, tl_error *error);
void tl_free_sky_catalogue(tl_sky_catalogue *catalogue);

/* Finds a star by its name in any of the languages or by an alias, ignoring case, accents, spaces
 * and punctuation. Returns NULL if there is none. */
const tl_named_star *tl_find_star(const tl_sky_catalogue *catalogue, const char *name);

/* Passes every star's names to tl_suggest(). Aliases are left out, because those of different stars
 * are too alike: Proxima Centauri is no misspelling of Gamma Centauri. */
void tl_suggest_stars(const tl_sky_catalogue *catalogue, tl_suggestion *suggestion);
