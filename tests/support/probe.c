/* probe KIND FILE: runs one of the readers that `tellurion state` never needs, because only the
 * renderer or the sound does. A refusal goes to standard error, and the status is then 1. */
#include "formats/film.h"
#include "formats/image.h"
#include "formats/radiance.h"
#include "formats/sky_catalogue.h"
#include "formats/stars.h"
#include "formats/wave.h"
#include "host/native/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_picture(const uint8_t *bytes, size_t size, tl_error *error) {
    tl_image image;
    bool ok = tl_read_image(bytes, size, 4, 1024, &image, error);
    free(image.pixels);
    return ok;
}

static bool read_panorama(const uint8_t *bytes, size_t size, tl_error *error) {
    tl_panorama panorama;
    bool ok = tl_read_radiance(bytes, size, &panorama, error);
    free(panorama.pixels);
    return ok;
}

static bool read_stars(const uint8_t *bytes, size_t size, tl_error *error) {
    tl_star *stars = tl_read_stars(bytes, size, &(int){0}, error);
    bool ok = stars;
    free(stars);
    return ok;
}

static bool read_sky(const uint8_t *bytes, size_t size, tl_error *error) {
    tl_sky_catalogue *catalogue = tl_read_sky_catalogue(bytes, size, error);
    bool ok = catalogue;
    tl_free_sky_catalogue(catalogue);
    return ok;
}

static bool play_wave(const uint8_t *bytes, size_t size, tl_error *error) {
    enum { PAIRS = 1024 };
    tl_wave wave;
    if (!tl_read_wave(bytes, size, &wave, error))
        return false;
    for (int64_t at = 0; at < wave.count; at += PAIRS)
        tl_mix_wave(&wave, (double)at / wave.rate, 1 / wave.rate, PAIRS, (float[2 * PAIRS]){0});
    return true;
}

static const struct {
    const char *name;
    size_t max_bytes;
    bool (*read)(const uint8_t *bytes, size_t size, tl_error *error);
} kinds[] = {
    {"picture", TL_IMAGE_MAX_BYTES, read_picture},
    {"panorama", TL_RADIANCE_MAX_BYTES, read_panorama},
    {"stars", (size_t)TL_MAX_STARS * sizeof(tl_star), read_stars},
    {"sky", (size_t)2 * TL_SKY_CATALOGUE_MAX_BYTES, read_sky},
    {"wave", TL_FILM_MAX_BYTES, play_wave},
};

int main(int count, char **words) {
    for (int i = 0; count == 3 && i < TL_COUNT(kinds); i++) {
        if (strcmp(words[1], kinds[i].name) != 0)
            continue;
        tl_error error = {""};
        size_t size = 0;
        uint8_t *bytes = read_file(words[2], kinds[i].max_bytes, &size, &error);
        bool ok = bytes && kinds[i].read(bytes, size, &error);
        free(bytes);
        fputs(error.message, stderr);
        return ok ? 0 : 1;
    }
    return 2;
}
