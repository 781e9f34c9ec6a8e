/* Tests the reader of the sky catalogue, on the file that ships and on damaged copies of it. */
#include "allocations.h"
#include "formats/sky_catalogue.h"
#include "support.h"

#include <stdlib.h>

static tl_file file;
static tl_sky_catalogue *catalogue;

static int read_catalogue(void **state) {
    file = read_whole("assets/sky.bin");
    catalogue = tl_read_sky_catalogue(file.bytes, file.size, &(tl_error){""});
    return !catalogue;
}

static int free_catalogue(void **state) {
    tl_free_sky_catalogue(catalogue);
    free((void *)file.bytes);
    return 0;
}

static int star_called(const char *name) {
    const tl_named_star *named = tl_find_star(catalogue, name);
    if (!named)
        fail_msg("no star is called %s", name);
    return named ? named->star : 0;
}

static tl_vec3 vector(const float v[3]) {
    return (tl_vec3){v[0], v[1], v[2]};
}

static void has_the_stars_in_order_of_brightness(void **state) {
    const char *brightest[] = {"Sirius", "Canopus", "Rigil Kentaurus", "Arcturus", "Vega"};
    for (int i = 0; i < TL_COUNT(brightest); i++)
        assert_int_equal(star_called(brightest[i]), i);
    assert_in_range(catalogue->star_count, 5000, 5100);
    for (int i = 1; i < catalogue->star_count; i++)
        assert_true(catalogue->stars[i].magnitude >= catalogue->stars[i - 1].magnitude);
    assert_near(catalogue->stars[0].magnitude, -1.46, 0.03);
    /* This is the light of Alpha Centauri A and B together. */
    assert_near(catalogue->stars[2].magnitude, -0.27, 0.02);
    assert_near(catalogue->stars[star_called("Vega")].colour_index, 0, 0.02);
    assert_near(catalogue->stars[star_called("Antares")].colour_index, 1.83, 0.05);
    tl_vec3 motion = vector(catalogue->stars[star_called("61 Cygni")].proper_motion);
    assert_near(tl_length(motion) / TL_ARCSECOND, 5.28, 0.01);
}

static void finds_a_star_however_its_name_is_typed(void **state) {
    const char *same[][2] = {
        {"Polaris", "POLARSTERN"},
        {"Polaris", "north star"},
        {"Polaris", "Pole-Star"},
        {"Betelgeuse", "Beteigeuze"},
        {"Betelgeuse", "Bételgeuse"},
        {"Betelgeuse", "alpha orionis"},
        {"Vega", "Wega"},
        {"Vega", "Ve\u0301ga"},
        {"Arcturus", "Alpha Boötis"},
        {"Rigil Kentaurus", "rigilkentaurus"},
        {"Rigil Kentaurus", " Alpha\u00A0Centauri "},
    };
    for (int i = 0; i < TL_COUNT(same); i++)
        assert_int_equal(star_called(same[i][0]), star_called(same[i][1]));
    const char *unknown[] = {"", " - ", "Siriu", "Siriuss", "Mars", "\xFF\xC3", "天狼"};
    for (int i = 0; i < TL_COUNT(unknown); i++)
        assert_null(tl_find_star(catalogue, unknown[i]));
    tl_suggestion suggestion = tl_suggestion_for("Betelguese");
    tl_suggest_stars(catalogue, &suggestion);
    assert_string_equal(tl_likely_name(&suggestion), "Betelgeuse");
}

static void no_two_stars_share_a_name(void **state) {
    for (int i = 0; i < catalogue->named_star_count; i++)
        for (int language = 0; language < TL_NAME_LANGUAGES; language++)
            assert_ptr_equal(tl_find_star(catalogue, catalogue->named_stars[i].names[language]),
                             &catalogue->named_stars[i]);
    for (int i = 0; i < catalogue->alias_count; i++)
        assert_ptr_equal(tl_find_star(catalogue, catalogue->aliases[i].name),
                         &catalogue->named_stars[catalogue->aliases[i].named_star]);
}

static bool are_joined(const char *a, const char *b) {
    int first = star_called(a);
    int second = star_called(b);
    for (int i = 0; i < catalogue->line_count; i++) {
        const uint16_t *ends = catalogue->lines[i];
        if ((ends[0] == first && ends[1] == second) || (ends[0] == second && ends[1] == first))
            return true;
    }
    return false;
}

static void has_the_constellations(void **state) {
    assert_true(are_joined("Alnitak", "Alnilam") && are_joined("Alnilam", "Mintaka"));
    assert_true(are_joined("Dubhe", "Merak") && are_joined("Acrux", "Gacrux"));
    assert_false(are_joined("Dubhe", "Polaris"));
    /* There are 88, and Serpens has two parts. */
    assert_int_equal(catalogue->constellation_count, 89);
    const tl_constellation *bear = catalogue->constellations;
    while (strcmp(bear->names[TL_IN_ENGLISH], "Ursa Major") != 0)
        bear++;
    assert_string_equal(bear->names[TL_IN_GERMAN], "Großer Bär");
    assert_int_equal(bear->rank, 1);
    tl_vec3 merak = vector(catalogue->stars[star_called("Merak")].direction);
    assert_near(tl_angle_between(vector(bear->label_direction), merak), 0, 15 * TL_DEGREE);
}

/* This catalogue has one of everything. */
static const char small[] = "TLSKYCT1\1\0\1\0\1\0\1\0\1\0"
                            "place.east.."
                            "\0\0A\0B\0"
                            "\0\0C\0"
                            "place.\1D\0E\0"
                            "\0\0\0\0";
enum { SMALL_BYTES = sizeof small - 1 };

static void refuses_a_file_of_the_wrong_length(void **state) {
    for (size_t size = 1; size <= SMALL_BYTES + 1; size++) {
        uint8_t *bytes = memcpy(malloc(size), small, size);
        tl_error error = {""};
        tl_sky_catalogue *read = tl_read_sky_catalogue(bytes, size, &error);
        assert_int_equal(read != NULL, size == SMALL_BYTES);
        assert_int_equal(*error.message == 0, size == SMALL_BYTES);
        tl_free_sky_catalogue(read);
        free(bytes);
    }
}

static void says_what_is_damaged(void **state) {
    const struct {
        int at;
        uint8_t value;
        const char *message;
    } cases[] = {
        {0, 'X', "not a Tellurion sky catalogue"},
        {8, 0, "no stars"},
        {9, 0xFF, "ends too soon"},
        {30, 1, "near byte 32: it refers to a star"},
        {32, 0, "1 to 63 bytes"},
        {32, '\n', "not printable"},
        {34, 0xC3, "not printable"},
        {36, 1, "refers to a star"},
        {46, 4, "rank"},
        {53, 1, "refers to a star"},
    };
    for (int i = 0; i < TL_COUNT(cases); i++) {
        uint8_t bytes[SMALL_BYTES];
        memcpy(bytes, small, sizeof bytes);
        bytes[cases[i].at] = cases[i].value;
        tl_error error = {""};
        assert_null(tl_read_sky_catalogue(bytes, sizeof bytes, &error));
        assert_contains(error.message, cases[i].message);
    }
}

static void reports_a_lack_of_memory(void **state) {
    tl_error error = {""};
    failing_allocation = allocation_count + 1;
    assert_null(tl_read_sky_catalogue(file.bytes, file.size, &error));
    failing_allocation = 0;
    assert_contains(error.message, "out of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_the_stars_in_order_of_brightness),
        cmocka_unit_test(finds_a_star_however_its_name_is_typed),
        cmocka_unit_test(no_two_stars_share_a_name),
        cmocka_unit_test(has_the_constellations),
        cmocka_unit_test(refuses_a_file_of_the_wrong_length),
        cmocka_unit_test(says_what_is_damaged),
        cmocka_unit_test(reports_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, read_catalogue, free_catalogue);
}
