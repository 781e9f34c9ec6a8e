/* Decodes the catalogue that sky_catalogue.h describes, and finds stars by name. */
#include "formats/sky_catalogue.h"

#include "base/bytes.h"
#include "base/scan.h"
#include "formats/place_name.h"

#include <stdlib.h>

enum { SIGNATURE_BYTES = 8, COUNT_BYTES = 10, PLACE_BYTES = 6 };
/* The fewest bytes that each kind of record can take. A name has at least one letter. */
enum {
    STAR_BYTES = 12,
    NAMED_BYTES = 6,
    ALIAS_BYTES = 4,
    CONSTELLATION_BYTES = 11,
    LINE_BYTES = 4
};

/* After the first problem, every read gives zeros or an empty name. The caller can therefore check
 * `problem` once, at the end. */
typedef struct {
    const uint8_t *bytes;
    size_t size, at;
    const char *problem;
} reader;

static void require(reader *r, bool condition, const char *problem) {
    if (!condition && !r->problem)
        r->problem = problem;
}

static int read_unsigned(reader *r, int bytes) {
    require(r, (size_t)bytes <= r->size - r->at, "it ends too soon");
    if (r->problem)
        return 0;
    r->at += (size_t)bytes;
    return (int)tl_little_endian(r->bytes + r->at - bytes, bytes);
}

static int read_index(reader *r, int count) {
    int index = read_unsigned(r, 2);
    require(r, index < count, "it refers to a star that it does not have");
    return index;
}

static bool is_printable_utf8(const char *text) {
    while (*text) {
        unsigned code_point = tl_scan_code_point(&text);
        if (code_point < ' ' || code_point == 0xFFFD)
            return false;
    }
    return true;
}

static const char *read_name(reader *r) {
    const char *name = (const char *)r->bytes + r->at;
    const char *end = r->problem ? NULL : memchr(name, 0, r->size - r->at);
    require(r, end, "it ends too soon");
    if (!end)
        return "";
    require(r, end > name && end - name <= TL_MAX_SKY_NAME_BYTES, "a name must have 1 to 63 bytes");
    require(r, is_printable_utf8(name), "a name is not printable UTF-8 text");
    if (!r->problem)
        r->at += (size_t)(end - name) + 1;
    return name;
}

static void read_names(reader *r, const char *names[TL_NAME_LANGUAGES]) {
    for (int language = 0; language < TL_NAME_LANGUAGES; language++)
        names[language] = read_name(r);
}

/* Returns the right ascension as the longitude, and the declination as the latitude. */
static tl_lat_lon read_place(reader *r) {
    double right_ascension = read_unsigned(r, PLACE_BYTES / 2) * TL_TURN / 0x1000000;
    double declination = read_unsigned(r, PLACE_BYTES / 2) * TL_PI / 0xFFFFFF - TL_PI / 2;
    return (tl_lat_lon){declination, right_ascension};
}

/* Returns one component of a proper motion, in radians a year. */
static double read_motion(reader *r) {
    return (int16_t)read_unsigned(r, 2) * TL_ARCSECOND / 4000;
}

static void store(tl_vec3 vector, float out[3]) {
    out[0] = (float)vector.x;
    out[1] = (float)vector.y;
    out[2] = (float)vector.z;
}

static void read_stars(reader *r, tl_sky_catalogue *catalogue) {
    int hundredths = -200;
    for (int i = 0; i < catalogue->star_count; i++) {
        tl_catalogue_star *star = &catalogue->stars[i];
        tl_lat_lon place = read_place(r);
        tl_vec3 direction = tl_direction(place.lon, place.lat);
        tl_vec3 east = tl_direction(place.lon + TL_PI / 2, 0);
        tl_vec3 eastward = tl_times(east, read_motion(r));
        tl_vec3 northward = tl_times(tl_cross(direction, east), read_motion(r));
        store(direction, star->direction);
        store(tl_add(eastward, northward), star->proper_motion);
        hundredths += read_unsigned(r, 1);
        require(r, hundredths <= 3000, "a star is fainter than magnitude 30");
        star->magnitude = (float)hundredths / 100;
        star->colour_index = (float)read_unsigned(r, 1) / 50 - 0.5F;
    }
}

static void read_star_names(reader *r, tl_sky_catalogue *catalogue) {
    for (int i = 0; i < catalogue->named_star_count; i++) {
        tl_named_star *named = &catalogue->named_stars[i];
        named->star = read_index(r, catalogue->star_count);
        require(r, i == 0 || named->star > named[-1].star, "the named stars are out of order");
        read_names(r, named->names);
    }
    for (int i = 0; i < catalogue->alias_count; i++) {
        catalogue->aliases[i].named_star = read_index(r, catalogue->named_star_count);
        catalogue->aliases[i].name = read_name(r);
    }
}

static void read_constellations(reader *r, tl_sky_catalogue *catalogue) {
    for (int i = 0; i < catalogue->constellation_count; i++) {
        tl_constellation *constellation = &catalogue->constellations[i];
        tl_lat_lon place = read_place(r);
        store(tl_direction(place.lon, place.lat), constellation->label_direction);
        constellation->rank = read_unsigned(r, 1);
        require(r, constellation->rank >= 1 && constellation->rank <= 3, "a rank must be 1 to 3");
        read_names(r, constellation->names);
    }
    for (int i = 0; i < catalogue->line_count; i++)
        for (int end = 0; end < 2; end++)
            catalogue->lines[i][end] = (uint16_t)read_index(r, catalogue->star_count);
}

/* Reads the five counts, and checks that the file is long enough for them. */
static tl_sky_catalogue read_counts(reader *r) {
    tl_sky_catalogue counts = {0};
    counts.star_count = read_unsigned(r, 2);
    counts.named_star_count = read_unsigned(r, 2);
    counts.alias_count = read_unsigned(r, 2);
    counts.constellation_count = read_unsigned(r, 2);
    counts.line_count = read_unsigned(r, 2);
    int least = counts.star_count * STAR_BYTES + counts.named_star_count * NAMED_BYTES +
                counts.alias_count * ALIAS_BYTES +
                counts.constellation_count * CONSTELLATION_BYTES + counts.line_count * LINE_BYTES;
    require(r, counts.star_count > 0, "it has no stars");
    require(r, (size_t)least <= r->size - r->at, "it ends too soon");
    return counts;
}

/* Returns the next `count` items of a block of memory. */
static void *take(uint8_t **block, int count, size_t item_size) {
    void *items = *block;
    *block += (size_t)count * item_size;
    return items;
}

/* Allocates one block for the catalogue, its arrays and a copy of the file, into which the names
 * point. The arrays with the strictest alignment come first. The reader then reads the copy. */
static tl_sky_catalogue *allocate(tl_sky_catalogue c, reader *r) {
    uint8_t *block = malloc(sizeof c + (size_t)c.named_star_count * sizeof *c.named_stars +
                            (size_t)c.alias_count * sizeof *c.aliases +
                            (size_t)c.constellation_count * sizeof *c.constellations +
                            (size_t)c.star_count * sizeof *c.stars +
                            (size_t)c.line_count * sizeof *c.lines + r->size);
    if (!block)
        return NULL;
    tl_sky_catalogue *catalogue = take(&block, 1, sizeof c);
    c.named_stars = take(&block, c.named_star_count, sizeof *c.named_stars);
    c.aliases = take(&block, c.alias_count, sizeof *c.aliases);
    c.constellations = take(&block, c.constellation_count, sizeof *c.constellations);
    c.stars = take(&block, c.star_count, sizeof *c.stars);
    c.lines = take(&block, c.line_count, sizeof *c.lines);
    r->bytes = memcpy(block, r->bytes, r->size);
    *catalogue = c;
    return catalogue;
}

/* This is the 32-bit FNV-1a hash. */
static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static tl_sky_catalogue *refuse(const reader *r, tl_error *error) {
    tl_fail(error, "the sky catalogue is damaged near byte %d: %s. Copy the file again.",
            (int)r->at, r->problem);
    return NULL;
}

tl_sky_catalogue *tl_read_sky_catalogue(const uint8_t *bytes, size_t size, tl_error *error) {
    if (size > TL_SKY_CATALOGUE_MAX_BYTES) {
        tl_fail(error, "the sky catalogue is over 2 MB.");
        return NULL;
    }
    if (size < SIGNATURE_BYTES + COUNT_BYTES || memcmp(bytes, "TLSKYCT1", SIGNATURE_BYTES) != 0) {
        tl_fail(error, "this is not a Tellurion sky catalogue, such as assets/sky.bin.");
        return NULL;
    }
    reader r = {bytes, size, SIGNATURE_BYTES};
    tl_sky_catalogue counts = read_counts(&r);
    if (r.problem)
        return refuse(&r, error);
    tl_sky_catalogue *catalogue = allocate(counts, &r);
    if (!catalogue) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    catalogue->checksum = checksum(bytes, size);
    read_stars(&r, catalogue);
    read_star_names(&r, catalogue);
    read_constellations(&r, catalogue);
    require(&r, r.at == size, "more bytes follow its end");
    if (!r.problem)
        return catalogue;
    free(catalogue);
    return refuse(&r, error);
}

void tl_free_sky_catalogue(tl_sky_catalogue *catalogue) {
    free(catalogue);
}

/* ---- Names ---- */

/* Returns the next letter or digit of a name, in lower case and without its accent, or 0 at the
 * end. */
static char next_letter(const char **cursor) {
    while (**cursor) {
        char letter = tl_base_letter(tl_scan_code_point(cursor));
        if (letter != 0 && letter != ' ')
            return letter;
    }
    return 0;
}

static bool is_same_name(const char *a, const char *b) {
    for (;;) {
        char letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (!letter)
            return true;
    }
}

const tl_named_star *tl_find_star(const tl_sky_catalogue *catalogue, const char *name) {
    for (int i = 0; i < catalogue->named_star_count; i++)
        for (int language = 0; language < TL_NAME_LANGUAGES; language++)
            if (is_same_name(name, catalogue->named_stars[i].names[language]))
                return &catalogue->named_stars[i];
    for (int i = 0; i < catalogue->alias_count; i++)
        if (is_same_name(name, catalogue->aliases[i].name))
            return &catalogue->named_stars[catalogue->aliases[i].named_star];
    return NULL;
}

void tl_suggest_stars(const tl_sky_catalogue *catalogue, tl_suggestion *suggestion) {
    for (int i = 0; i < catalogue->named_star_count; i++)
        for (int language = 0; language < TL_NAME_LANGUAGES; language++)
            tl_suggest(suggestion, catalogue->named_stars[i].names[language]);
}
