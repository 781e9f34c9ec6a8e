/* Tests the reader of Radiance HDR panoramas, and file bundles. */
#include "support.h"

#include "formats/file_bundle.h"
#include "formats/radiance.h"

#include <stdlib.h>

#define HEADER "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n"

/* Red is one run, green is literal bytes, and blue has both. The exponent makes the byte 128
 * stand for 4. */
static const char packed[] = HEADER "-Y 1 +X 8\n\2\2\0\10"
                                    "\210\200"
                                    "\10\0\20\40\60\100\120\140\160"
                                    "\206\10\2\1\2"
                                    "\210\203";

static double channel(uint32_t pixel, int index) {
    return ldexp(pixel >> 9 * index & 511, (int)(pixel >> 27) - 24);
}

/* Reads from a copy of the exact size, so that the sanitizer catches any read past the end. */
static bool read_copy(const void *bytes, size_t size, tl_panorama *panorama, tl_error *error) {
    uint8_t *copy = malloc(size + (size == 0));
    bool ok = copy && tl_read_radiance(memcpy(copy, bytes, size), size, panorama, error);
    free(copy);
    return ok;
}

static void runs_and_plain_bytes_give_their_light(void **state) {
    tl_panorama read = {0};
    assert_true(read_copy(packed, sizeof packed - 1, &read, &(tl_error){""}));
    assert_int_equal(read.width, 8);
    for (int x = 0; x < read.width; x++) {
        assert_near(channel(read.pixels[x], 0), 4, 0);
        assert_near(channel(read.pixels[x], 1), x / 2.0, 0);
        assert_near(channel(read.pixels[x], 2), (x < 6 ? 8 : x - 5) / 32.0, 0);
    }
    free(read.pixels);
}

static void a_wide_one_is_averaged_down(void **state) {
    enum { WIDTH = 2 * TL_PANORAMA_MAX_SIDE };
    static const char header[] = HEADER "-Y 2 +X 4096\n";
    static uint8_t file[sizeof header - 1 + sizeof(uint8_t[2][WIDTH][4])];
    memcpy(file, header, sizeof header - 1);
    memcpy(file + sizeof header - 1, (uint8_t[]){128, 0, 0, 133}, 4);
    tl_panorama read = {0};
    assert_true(tl_read_radiance(file, sizeof file, &read, &(tl_error){""}));
    assert_int_equal(read.width * read.height, TL_PANORAMA_MAX_SIDE);
    assert_near(channel(read.pixels[0], 0), 16.0 / 4, 0);
    assert_near(channel(read.pixels[1], 0), 0, 0);
    free(read.pixels);
}

static void damage_is_refused_or_harmless(void **state) {
    tl_panorama read = {0};
    tl_error error;
    for (size_t size = 0; size < sizeof packed - 1; size++) {
        assert_false(read_copy(packed, size, &read, &error));
        assert_contains(error.message, "byte ");
    }
    for (size_t at = 0; at < sizeof packed - 1; at++) {
        for (int byte = 0; byte < 256; byte++) {
            uint8_t damaged[sizeof packed];
            memcpy(damaged, packed, sizeof packed);
            damaged[at] = (uint8_t)byte;
            bool ok = read_copy(damaged, sizeof packed - 1, &read, &error);
            assert_true(ok == (read.pixels != NULL));
            free(read.pixels);
        }
    }
    static const char huge[] = HEADER "-Y 99999 +X 8\n";
    assert_false(read_copy(huge, sizeof huge - 1, &read, &error));
    assert_contains(error.message, "1 to 16384");
}

static void a_file_bundle_tells_present_from_absent_and_unasked(void **state) {
    static const uint8_t bundle[] = TL_BUNDLE_MARK "a\0\2\0\0\0hi"
                                                   "b\0\377\377\377\377"
                                                   "c\0\1\0\0\0!";
    tl_bundled_file file = tl_bundle_first(bundle, sizeof bundle - 1);
    assert_string_equal(file.name, "a");
    assert_memory_equal(file.bytes, "hi", 2);
    assert_true(tl_bundle_find(bundle, sizeof bundle - 1, "b", &file) && !file.bytes);
    assert_true(tl_bundle_find(bundle, sizeof bundle - 1, "c", &file) && file.size == 1);
    assert_false(tl_bundle_find(bundle, sizeof bundle - 2, "c", &file));
    assert_false(tl_bundle_find(bundle, sizeof bundle - 1, "d", &file));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_and_plain_bytes_give_their_light),
        cmocka_unit_test(a_wide_one_is_averaged_down),
        cmocka_unit_test(damage_is_refused_or_harmless),
        cmocka_unit_test(a_file_bundle_tells_present_from_absent_and_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
