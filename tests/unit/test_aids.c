/* Tests that each teaching aid of scene `earth` is drawn in the right place. */
#include "support.h"

#include "erfa_reference.h"
#include "sim/calendar.h"

#define TIME 1793707200.0 /* 2026-11-03 12:00 UTC */

typedef struct {
    tl_view *view;
    const tl_frame *frame;
    int count;
} aid;

static aid show(const char *option) {
    tl_view *view = EARTH({"show", option}, {"cube-guide", "off"});
    const tl_frame *frame = frame_at(view, TIME);
    assert_true(frame->count.segments > 0);
    return (aid){view, frame, frame->count.segments};
}

static tl_lat_lon place_of(aid shown, int segment) {
    tl_mat4 to_earth = tl_inverse_rotation(shown.frame->nodes[0].world);
    return tl_globe_place(tl_transform_point(&to_earth, shown.frame->segments[segment].from));
}

static double degrees_between(tl_lat_lon a, tl_lat_lon b) {
    return erfa_separation(a, b) / TL_DEGREE;
}

static void the_parallels_are_at_their_latitudes(void **state) {
    const double latitudes[] = {-66.56, -23.44, 0, 23.44, 66.56};
    int found[TL_COUNT(latitudes)] = {0};
    int total = 0;
    aid shown = show("equator,tropics");
    for (int i = 0; i < shown.count; i++)
        for (int k = 0; k < TL_COUNT(latitudes); k++)
            found[k] += fabs(place_of(shown, i).lat / TL_DEGREE - latitudes[k]) < 0.01;
    for (int k = 0; k < TL_COUNT(latitudes); k++) {
        assert_true(found[k] > 100);
        total += found[k];
    }
    assert_int_equal(total, shown.count);
    tl_view_destroy(shown.view);
}

static void the_axis_leaves_both_poles(void **state) {
    aid shown = show("axis");
    assert_near(place_of(shown, 0).lat / TL_DEGREE, -90, 1e-6);
    assert_near(place_of(shown, 1).lat / TL_DEGREE, 90, 1e-6);
    tl_view_destroy(shown.view);
}

static void the_graticule_runs_every_15_degrees(void **state) {
    aid shown = show("graticule");
    for (int i = 0; i < shown.count; i++) {
        tl_lat_lon place = place_of(shown, i);
        double off = min_or_nan(fabs(remainder(place.lat / TL_DEGREE, 15)),
                                fabs(remainder(place.lon / TL_DEGREE, 15)));
        assert_near(off, 0, 1e-6);
    }
    tl_view_destroy(shown.view);
}

static void the_terminator_is_90_degrees_from_the_subsolar_point(void **state) {
    aid shown = show("terminator,subsolar");
    assert_near(degrees_between(place_of(shown, 0), erfa_subsolar(TIME)), 0, 0.0003);
    for (int i = 1; i < shown.count; i++)
        assert_near(degrees_between(place_of(shown, i), erfa_subsolar(TIME)), 90, 0.0003);
    tl_view_destroy(shown.view);
}

static void the_overlay_has_both_terminators_and_the_distance(void **state) {
    aid shown = show("textbook-error");
    tl_lat_lon textbook = {-23.4 * TL_DEGREE * cos(TL_TURN * (TIME + 864000) / 31557600), 0};
    int precise_count = 0;
    int textbook_count = 0;
    for (int i = 0; i < shown.count; i++) {
        precise_count +=
            fabs(degrees_between(place_of(shown, i), erfa_subsolar(TIME)) - 90) < 0.0003;
        textbook_count += fabs(degrees_between(place_of(shown, i), textbook) - 90) < 0.0003;
    }
    assert_true(precise_count > 100 && textbook_count > 100);
    assert_string_equal(shown.frame->marks[shown.frame->count.marks - 2].value, "444 km");
    assert_near(6370 * erfa_separation(textbook, erfa_subsolar(TIME)), 444, 0.5);
    tl_view_destroy(shown.view);
}

static void the_analemma_passes_through_each_days_noon_sun(void **state) {
    aid shown = show("analemma");
    for (int day = -180; day <= 180; day += 10) {
        tl_lat_lon sun = erfa_subsolar(TIME + day * TL_DAY_S);
        double nearest = 180;
        for (int i = 0; i < shown.count; i++)
            nearest = min_or_nan(nearest, degrees_between(place_of(shown, i), sun));
        assert_near(nearest, 0, 0.02);
    }
    tl_view_destroy(shown.view);
}

/* The ecliptic's pole is at right ascension 18 h and declination 66.56°. */
static void the_ecliptic_plane_is_square_to_its_pole(void **state) {
    aid shown = show("ecliptic");
    tl_lat_lon pole = erfa_substellar(TIME, 270 * TL_DEGREE, 66.5607 * TL_DEGREE);
    for (int i = 0; i < shown.count; i++)
        assert_near(degrees_between(place_of(shown, i), pole), 90, 0.01);
    tl_view_destroy(shown.view);
}

/* An overflow of the frame's arrays would trigger an assertion or the sanitizer. */
static void all_of_them_fit_in_the_frame_from_any_side(void **state) {
    tl_view *view = EARTH({"show", "all"}, {"observer", "10,20"});
    for (int i = 0; i < 300; i++) {
        tl_view_edit(view, &(tl_edit){"camera", {uniform(0, 360), uniform(-90, 90), uniform(1, 8)}},
                     0);
        const tl_frame *frame = frame_at(view, uniform(TL_FIRST_UNIX, TL_LAST_UNIX));
        assert_in_range(frame->count.segments, 3000, frame->capacity.segments);
    }
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parallels_are_at_their_latitudes),
        cmocka_unit_test(the_axis_leaves_both_poles),
        cmocka_unit_test(the_graticule_runs_every_15_degrees),
        cmocka_unit_test(the_terminator_is_90_degrees_from_the_subsolar_point),
        cmocka_unit_test(the_overlay_has_both_terminators_and_the_distance),
        cmocka_unit_test(the_analemma_passes_through_each_days_noon_sun),
        cmocka_unit_test(the_ecliptic_plane_is_square_to_its_pole),
        cmocka_unit_test(all_of_them_fit_in_the_frame_from_any_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
