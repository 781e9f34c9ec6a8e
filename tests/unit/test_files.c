/* Tests the readers of pictures and stars, on the files that ship and on damaged copies of them. */
#include "support.h"

#include "formats/image.h"
#include "formats/stars.h"
#include "sim/globe.h"

#include <stdio.h>
#include <stdlib.h>

static uint8_t bytes[1 << 20];

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static const uint8_t *pixel_at(const tl_image *map, double lat, double lon) {
    int x = (int)((lon + 180) / 360 * map->width);
    int y = (int)((90 - lat) / 180 * map->height);
    return map->pixels + (ptrdiff_t)map->channels * (y * map->width + x);
}

static void a_map_keeps_its_geography_when_halved(void **state) {
    tl_image map;
    size_t size = read_file("assets/earth-day-small.jpg");
    assert_true(tl_read_image(bytes, size, 4, 200, &map, &(tl_error){""}));
    assert_int_equal(map.width, 128);
    assert_int_equal(map.height, 64);
    const uint8_t *sahara = pixel_at(&map, 22, 12);
    const uint8_t *pacific = pixel_at(&map, 0, -140);
    assert_true(sahara[0] > 150 && sahara[0] > sahara[2] + 30);
    assert_true(pacific[2] > pacific[0] + 30);
    free(map.pixels);
}

static void other_files_are_named_for_what_they_are(void **state) {
    const char *cases[][2] = {{"", "empty"},
                              {"GIF89a", "a GIF"},
                              {"RIFF1234WEBPVP8 1234123456\1\1\1\1", "WebP"},
                              {"<?xml version=\"1.0\"?>\n<svg>", "SVG"},
                              {"\n<!DOCTYPE html><svg>", "a web page"},
                              {"\x89PNG\r\n", "cut short"},
                              {"hello", "not a JPEG or PNG"}};
    for (int i = 0; i < TL_COUNT(cases); i++) {
        tl_image image;
        tl_error error;
        const char *text = cases[i][0];
        assert_false(tl_read_image((const uint8_t *)text, strlen(text), 4, 64, &image, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void a_picture_that_is_cut_short_is_refused(void **state) {
    const char *paths[] = {"assets/logo.png", "assets/earth-day-small.jpg"};
    for (int i = 0; i < TL_COUNT(paths); i++) {
        size_t size = read_file(paths[i]);
        for (size_t kept = 4; kept < size - 16; kept += size / 37) {
            tl_image image;
            tl_error error;
            assert_false(tl_read_image(bytes, kept, 4, 64, &image, &error));
            assert_contains(error.message, "cut short");
        }
    }
}

static void a_huge_picture_is_refused_from_its_header(void **state) {
    size_t size = read_file("assets/logo.png");
    bytes[18] = bytes[22] = 0x30; /* width and height of 12288 */
    tl_image image;
    tl_error error;
    assert_false(tl_read_image(bytes, size, 4, 64, &image, &error));
    assert_contains(error.message, "12288 × 12288 pixels");
}

/* Sirius is at 06h 45m 08.9s, −16° 42′ 58″, with magnitude −1.44 in Hipparcos. */
static void the_brightest_star_is_sirius(void **state) {
    size_t size = read_file("assets/stars.bin");
    int count = 0;
    tl_error error;
    assert_null(tl_read_stars(bytes, size - 1, &count, &error));
    assert_null(tl_read_stars(bytes + 6, size - 6, &count, &error));
    tl_star *stars = tl_read_stars(bytes, size, &count, &error);
    assert_in_range(count, 5000, 5100);
    tl_vec3 read = {stars[0].direction[0], stars[0].direction[1], stars[0].direction[2]};
    tl_vec3 sirius = tl_direction(101.2872 * TL_DEGREE, -16.7161 * TL_DEGREE);
    assert_near(tl_angle_between(read, sirius) / TL_DEGREE, 0, 0.004);
    assert_near(stars[0].magnitude, -1.44, 0.03);
    free(stars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_keeps_its_geography_when_halved),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(a_picture_that_is_cut_short_is_refused),
        cmocka_unit_test(a_huge_picture_is_refused_from_its_header),
        cmocka_unit_test(the_brightest_star_is_sirius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
