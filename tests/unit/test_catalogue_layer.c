/* Tests the catalogue layer of scene `earth`. tests/node/ checks SGP4 itself, and the read-outs
 * against Skyfield. */
#include "support.h"

#include "formats/catalogue.h"
#include "sim/position_cache.h"
#include "sim/sgp4.h"
#include "view/input.h"

#include <stdio.h>
#include <stdlib.h>

#define SAMPLE "assets/satellites-sample.txt"
#define ISS_LINES(day)                                                                             \
    "1 25544U 98067A   22" day ".00000000  .00010000  00000-0  18000-3 0  999\n"                   \
    "2 25544  51.6400 180.0000 0005000 150.0000 200.0000 15.50000000 1000\n"

/* One satellite of each orbit class, in the order of `orbit-class`. */
static const char four[] = "ISS (ZARYA)\n" ISS_LINES(
    "053") "GPS BIIR-2\n1 24876U 97035A   22053.00000000  .00000000  00000-0  00000-0 0  999\n"
           "2 24876  55.5000 160.0000 0050000  55.0000 305.0000  2.00560000 1000\n"
           "GOES 16\n1 41866U 16071A   22053.00000000  .00000000  00000-0  00000-0 0  999\n"
           "2 41866   0.0500 270.0000 0001000 100.0000  60.0000  1.00270000 1000\n"
           "MOLNIYA 1-91\n1 25485U 98054A   22053.00000000  .00000000  00000-0  00000-0 0  999\n"
           "2 25485  63.8000  20.0000 6800000 285.0000  12.0000  2.36400000 1000\n";

static bool load_text(tl_view *view, const char *text, const char *satellite, tl_error *error) {
    tl_setting settings[] = {{"src", "mine.tle"}, {"satellite", satellite}};
    return tl_view_load(view, (tl_file){"mine.tle", (const uint8_t *)text, strlen(text)}, settings,
                        satellite ? 2 : 1, 0, error);
}

static tl_view *with_four(void) {
    tl_view *view = EARTH({"time", "2022-02-22"}, {"speed", "0"});
    assert_true(load_text(view, four, NULL, &(tl_error){""}));
    return view;
}

/* Returns the largest distance in metres from a cached position to SGP4's own, among elements
 * that are at most `days` old. */
static double worst_dot_error(const char *path, double date, double days) {
    tl_file file = read_whole(path);
    tl_catalogue all;
    assert_true(tl_read_catalogue(file.bytes, file.size, &all, &(tl_error){""}));
    size_t count = (size_t)all.count;
    tl_position_cache *position_cache = tl_position_cache_create(all.objects, all.count);
    tl_sgp4 *exact = tl_sgp4_create(all.objects, all.count, false);
    tl_orbit_states states = {calloc(3 * count, 8), calloc(3 * count, 8), calloc(count, 1)};
    float *dots = calloc(4 * count, sizeof *dots);
    double worst = 0;
    size_t compared = 0;
    size_t missing = 0;
    for (int round = 0; round < 16; round++) {
        double time = date + uniform(0, 86400);
        tl_position_cache_at(position_cache, time, round % 8 == 0, dots);
        tl_sgp4_at(exact, time, states);
        for (size_t i = 0; i < count; i++) {
            const double *r = &states.position_km[3 * i];
            double miss = 1000 * tl_length((tl_vec3){dots[4 * i] - r[0], dots[4 * i + 1] - r[1],
                                                     dots[4 * i + 2] - r[2]});
            bool is_due = states.status[i] == TL_ORBIT_OK &&
                          date - tl_epoch_of(&all.objects[i]) < days * 86400;
            if (is_due && isnan(miss))
                missing++;
            else if (is_due)
                worst = fmax(worst, miss);
            compared += isnan(miss) ? 0 : 1;
        }
    }
    assert_true(compared > 15 * count);
    /* The cache interpolates between SGP4's positions, so it loses an object a minute or two before
     * SGP4 does. That happens only to old elements that are about to decay. */
    assert_in_range(missing, 0, isinf(days) ? compared / 10000 : 0);
    print_message("dots of %d objects, up to %.0f days old: within %.0f m\n", all.count, days,
                  worst);
    free(dots);
    free(states.position_km);
    free(states.velocity_km_s);
    free(states.status);
    tl_sgp4_destroy(exact);
    tl_position_cache_destroy(position_cache);
    tl_catalogue_free(&all);
    free((void *)file.bytes);
    return worst;
}

static void the_samples_dots_are_near_their_sgp4_places(void **state) {
    assert_near(worst_dot_error(SAMPLE, 1645552800, INFINITY), 0, 15);
}

static void so_are_those_of_a_whole_catalogue(void **state) {
    char path[1024];
    const char *folder = getenv("TELLURION_DATA");
    snprintf(path, sizeof path, "%s/satellites/catalogue-2022-08-09.tle",
             folder ? folder : "../shared/data");
    FILE *file = fopen(path, "rb");
    if (file)
        fclose(file);
    else if (!getenv("CI"))
        skip();
    assert_near(worst_dot_error(path, 1660089600, 14), 0, 100);
    assert_near(worst_dot_error(path, 1660089600, INFINITY), 0, 3000);
}

static void dots_depend_on_the_time_alone(void **state) {
    tl_view *played = with_four();
    tl_view *jumped = with_four();
    set(played, "speed", "1", 0);
    set(jumped, "speed", "1", 0);
    for (int second = 400; second >= 0; second--)
        frame_at(played, 1645500000 + second);
    assert_memory_equal(played->frame.cloud.points, frame_at(jumped, 1645500000)->cloud.points,
                        4 * sizeof(tl_cloud_point));
    tl_view_destroy(played);
    tl_view_destroy(jumped);
}

/* Applies a setting, and returns a bit for each object whose dot is visible. */
static int shown(tl_view *view, const char *name, const char *value) {
    set(view, name, value, 0);
    const tl_frame *frame = tl_view_frame(view, 0);
    int bits = 0;
    for (int i = 0; i < frame->cloud.count; i++)
        bits |= (frame->cloud.points[i].colour >= 0) << i;
    assert_int_equal(readout(frame, "catalogue_shown_count"), __builtin_popcount((unsigned)bits));
    return bits;
}

static void search_and_classes_filter_the_dots(void **state) {
    tl_view *view = with_four();
    assert_int_equal(shown(view, "orbit-class", "leo"), 1);
    assert_int_equal(shown(view, "orbit-class", "meo"), 2);
    assert_int_equal(shown(view, "orbit-class", "geo,heo"), 12);
    assert_int_equal(shown(view, "search", "g"), 4);
    assert_int_equal(shown(view, "orbit-class", "all"), 6);
    assert_int_equal(shown(view, "search", " zarya\xC2\xA0"), 1);
    assert_int_equal(shown(view, "search", "iss zarya"), 1);
    assert_int_equal(shown(view, "search", "zar iss"), 1);
    assert_int_equal(shown(view, "search", "025485"), 8);
    assert_int_equal(shown(view, "search", "zz"), 0);
    assert_int_equal(shown(view, "search", ""), 15);
    assert_int_equal(shown(view, "time", "2400-01-01"), 0);
    tl_view_destroy(view);
}

static void a_dot_is_dim_just_when_its_card_says_eclipsed(void **state) {
    tl_view *view = with_four();
    int dark = 0;
    for (int minute = 0; minute < 93; minute++) {
        set(view, "satellite", "none", 0);
        bool is_dim = frame_at(view, 1645488000 + 60 * minute)->cloud.points[0].colour >= 4;
        set(view, "satellite", "25544", 0);
        assert_int_equal(is_dim,
                         readout(tl_view_frame(view, 0), "satellite_sunlit_fraction") < 0.5);
        dark += is_dim;
    }
    assert_in_range(dark, 25, 37);
    tl_view_destroy(view);
}

static void a_click_selects_a_dot_and_on_the_map_sets_the_observer(void **state) {
    tl_view *view = with_four();
    set(view, "camera", "0,80,30", 0);
    set(view, "satellite", "goes 16", 0);
    const tl_frame *frame = tl_view_frame(view, 0);
    tl_vec3 at = in_picture(frame, tl_column(&frame->nodes[2].world, 3));
    set(view, "satellite", "none", 0);
    tl_view_click(view, at.x + 0.06, at.y, 1.5, 0);
    assert_true(tl_get(&view->params, "satellite")->is_none);
    tl_view_click(view, at.x + 0.02, at.y, 1.5, 0);
    assert_string_equal(tl_get(&view->params, "satellite")->text, "41866");

    set(view, "map", "large", 0);
    tl_view_click(view, 0.75, -0.25, 1.5, 0);
    assert_near(tl_get(&view->params, "observer")->numbers[0], -30, 1e-9);
    assert_near(tl_get(&view->params, "observer")->numbers[1], 90, 1e-9);
    tl_view_destroy(view);
}

static void a_followed_satellite_stays_put_and_the_eye_moves_smoothly(void **state) {
    tl_view *view = with_four();
    set(view, "satellite", "25544", 0);
    set(view, "follow", "on", 0);
    set(view, "camera", "25,28,1.05", 0);
    tl_vec3 eyes[3] = {{0}};
    for (int i = 0; i < 4000; i++) {
        const tl_frame *frame = frame_at(view, 1645500000 + i / 32.0);
        assert_near(tl_length(in_picture(frame, position_of(frame, "satellite"))), 0, 1e-12);
        eyes[i % 3] = tl_camera_eye(&frame->camera);
        tl_vec3 bend =
            tl_sub(tl_add(eyes[i % 3], eyes[(i + 1) % 3]), tl_times(eyes[(i + 2) % 3], 2));
        if (i >= 2) /* The orbit itself curves by 2 cm in a frame. */
            assert_near(6370e3 * tl_length(bend), 0, 0.05);
    }
    tl_view_destroy(view);
}

static void a_bad_file_or_selection_changes_nothing(void **state) {
    tl_view *view = with_four();
    tl_error error;
    set(view, "satellite", "41866", 0);
    assert_false(load_text(view, "<html>403</html>", NULL, &error));
    assert_contains(error.message, "src: \"mine.tle\": this is an HTML page");
    assert_false(load_text(view, ISS_LINES("053"), "41866", &error));
    assert_contains(error.message, "\"41866\" is not among the file's 1 objects");
    assert_false(tl_view_set(view, &(tl_setting){"satellite", "molniya"}, 1, 0, &error));
    assert_contains(error.message, "Did you mean 25485, \"MOLNIYA 1-91\"?");
    assert_near(readout(tl_view_frame(view, 0), "satellite_altitude_km"), 35786, 30);

    assert_true(load_text(view, ISS_LINES("053"), NULL, &error));
    assert_true(tl_get(&view->params, "satellite")->is_none);
    set(view, "src", "none", 0);
    assert_true(isnan(readout(tl_view_frame(view, 0), "catalogue_count")));
    tl_view_destroy(view);
}

static void of_several_sets_the_nearest_in_time_is_used(void **state) {
    tl_view *view = EARTH({"speed", "0"});
    assert_true(load_text(view, ISS_LINES("063") ISS_LINES("053"), "25544", &(tl_error){""}));
    const double day_53 = 1645488000;
    assert_near(readout(frame_at(view, day_53 + 4 * 86400), "satellite_age_d"), 4, 1e-9);
    assert_near(readout(frame_at(view, day_53 + 7 * 86400), "satellite_age_d"), -3, 1e-9);
    tl_view_destroy(view);
}

static void a_new_catalogue_ends_the_search_and_old_elements_get_a_caption(void **state) {
    tl_view *view = with_four();
    set(view, "search", "goes", 0);
    assert_true(load_text(view, ISS_LINES("053"), NULL, &(tl_error){""}));
    assert_near(readout(tl_view_frame(view, 0), "catalogue_shown_count"), 1, 0);
    assert_int_equal(view->frame.count.marks, 0);
    assert_string_equal(frame_at(view, 1645488000 + 20 * 86400)->marks[0].value, "20");
    tl_view_destroy(view);
}

static void the_sample_moves_the_clock_unless_a_time_is_given(void **state) {
    tl_view *view = EARTH({"src", "Sample"});
    assert_near(tl_view_time(view, 0), 1645552800, 0);
    tl_view_destroy(view);
    view = EARTH({"time", "now"}, {"src", "sample"});
    assert_near(tl_view_time(view, 5), 5, 0);
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_dots_are_near_their_sgp4_places),
        cmocka_unit_test(so_are_those_of_a_whole_catalogue),
        cmocka_unit_test(dots_depend_on_the_time_alone),
        cmocka_unit_test(search_and_classes_filter_the_dots),
        cmocka_unit_test(a_dot_is_dim_just_when_its_card_says_eclipsed),
        cmocka_unit_test(a_click_selects_a_dot_and_on_the_map_sets_the_observer),
        cmocka_unit_test(a_followed_satellite_stays_put_and_the_eye_moves_smoothly),
        cmocka_unit_test(a_bad_file_or_selection_changes_nothing),
        cmocka_unit_test(of_several_sets_the_nearest_in_time_is_used),
        cmocka_unit_test(a_new_catalogue_ends_the_search_and_old_elements_get_a_caption),
        cmocka_unit_test(the_sample_moves_the_clock_unless_a_time_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
