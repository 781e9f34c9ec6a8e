/* Tests the observer of scene `orrery`. tests/cli/earth-and-moon.test.js checks the pictures. */
#include "support.h"

#include "sim/calendar.h"
#include "swiss_reference.h"
#include "view/input.h"

#include <stdio.h>
#include <swephexp.h>

#define SYDNEY "-33.87,151.21"

typedef struct {
    double azimuth_deg, altitude_deg;
} sky_place;

static sky_place swiss_moon(double time, tl_lat_lon place) {
    tl_vec3 moon = swiss_apparent_body(time, swiss_delta_t(time), &place, TL_MOON).direction;
    double site[] = {place.lon / TL_DEGREE, place.lat / TL_DEGREE, 0};
    double equatorial[] = {atan2(moon.x, moon.z) / TL_DEGREE, asin(moon.y) / TL_DEGREE, 1};
    double seen[3];
    swe_azalt(swiss_julian_day(time), SE_EQU2HOR, site, 0, 0, equatorial, seen);
    return (sky_place){seen[0] + 180, seen[1]}; /* Swiss Ephemeris counts from the south. */
}

/* Returns the worst error of the Moon's place in the observer's sky, in degrees. */
static double worst_error(const char *model) {
    tl_view *view = VIEW("orrery", {"model", model});
    double worst = 0;
    for (int i = 0; i < 100; i++) {
        double time = uniform(tl_new_year(2000), tl_new_year(2026));
        tl_lat_lon place = {uniform(-1.57, 1.57), uniform(-3.14, 3.14)};
        char text[64];
        snprintf(text, sizeof text, "%.9f,%.9f", place.lat / TL_DEGREE, place.lon / TL_DEGREE);
        set(view, "observer", text, 0);
        const tl_frame *frame = frame_at(view, time);
        sky_place moon = swiss_moon(time, place);
        tl_vec3 ours = tl_direction(readout(frame, "moon_azimuth_deg") * TL_DEGREE,
                                    readout(frame, "moon_altitude_deg") * TL_DEGREE);
        tl_vec3 theirs = tl_direction(moon.azimuth_deg * TL_DEGREE, moon.altitude_deg * TL_DEGREE);
        worst = max_or_nan(worst, tl_angle_between(ours, theirs) / TL_DEGREE);
    }
    tl_view_destroy(view);
    return worst;
}

static void the_moon_stands_where_swiss_ephemeris_has_it(void **state) {
    assert_near(worst_error("precise"), 0, 10.0 / 3600);
    assert_near(worst_error("textbook"), 0, 12);
}

static void the_inset_says_when_the_moon_has_set(void **state) {
    tl_view *view = VIEW("orrery", {"model", "precise"}, {"observer", SYDNEY});
    double site[] = {151.21, -33.87, 0};
    double set_day = 0;
    char message[AS_MAXCH];
    swiss_open();
    assert_int_equal(swe_rise_trans(swiss_julian_day(1.8e9), SE_MOON, NULL, SEFLG_SWIEPH,
                                    SE_CALC_SET, site, 1013.25, 15, &set_day, message),
                     0);
    double moonset = swiss_unix_seconds(set_day);
    assert_true(has_label(frame_at(view, moonset - 30)->inset.frame, "From the observer"));
    assert_true(has_label(frame_at(view, moonset + 30)->inset.frame, "Below the horizon"));
    set(view, "view", "look", 0);
    assert_false(has_label(frame_at(view, moonset - 30), "Below the horizon"));
    assert_true(has_label(frame_at(view, moonset + 30), "Below the horizon"));
    tl_view_destroy(view);
}

static void a_click_selects_the_earth_before_it_places_the_observer(void **state) {
    tl_view *view = VIEW("orrery", {"speed", "0"}, {"view", "ride"}, {"frame", "body"},
                         {"camera", "190,50,36"}, {"time", "2027-03-08"});
    const tl_value *observer = tl_get(&view->params, "observer");
    tl_view_click(view, 0, 0, 1.5, 0);
    assert_string_equal(tl_get(&view->params, "node")->text, "earth");
    assert_true(observer->is_none);
    assert_true(isnan(readout(tl_view_frame(view, 0), "moon_altitude_deg")));
    tl_view_click(view, 0, 0, 1.5, 0);
    assert_near(observer->numbers[0], 50, 0.01);
    assert_near(observer->numbers[1], 10, 0.01);

    tl_view_click(view, 1.4, 0.9, 1.5, 0);
    assert_true(tl_get(&view->params, "node")->is_none);
    set(view, "camera", "90,-20,36", 0);
    tl_view_click(view, 0, 0, 1.5, 0);
    assert_near(observer->numbers[1], -90, 0.01);
    tl_view_destroy(view);
}

static void a_chosen_observer_comes_into_view(void **state) {
    tl_view *view = VIEW("orrery", {"time", "2027-03-15"});
    assert_true(tl_view_choose(view, (tl_setting){"observer", SYDNEY}, 0, &(tl_error){""}));
    assert_near(tl_number(&view->params, "speed"), 0, 0);
    for (int hour = 0; hour < 24; hour += 6) {
        const tl_frame *frame = frame_at(view, 1.8e9 + 3600 * hour);
        const tl_mark *mark = frame->marks;
        assert_true(has_label(frame, "Observer: Moon at"));
        while (!mark->label || strcmp(mark->label, "Observer: Moon at") != 0)
            mark++;
        tl_vec3 at = in_picture(frame, mark->position);
        assert_near(hypot(at.x, at.y), 0, 1e-4);
    }
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moon_stands_where_swiss_ephemeris_has_it),
        cmocka_unit_test(the_inset_says_when_the_moon_has_set),
        cmocka_unit_test(a_click_selects_the_earth_before_it_places_the_observer),
        cmocka_unit_test(a_chosen_observer_comes_into_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
