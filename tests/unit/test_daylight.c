/* Tests the observer's read-outs and plots, such as sunrise and day length, against ERFA. */
#include "support.h"

#include "erfa_reference.h"
#include "sim/calendar.h"

#define HORIZON (-0.833 * TL_DEGREE)

static const tl_frame *observe(tl_view *view, tl_lat_lon place, double time) {
    tl_view_edit(view, &(tl_edit){"observer", {place.lat / TL_DEGREE, place.lon / TL_DEGREE}}, 0);
    return frame_at(view, time);
}

static tl_lat_lon degrees(double lat, double lon) {
    return (tl_lat_lon){lat * TL_DEGREE, lon * TL_DEGREE};
}

static double local_midnight(tl_lat_lon place, double time) {
    double ahead = place.lon / TL_DEGREE * 240;
    return floor((time + ahead) / 86400) * 86400 - ahead;
}

static void the_sun_stands_where_erfa_sees_it(void **state) {
    tl_view *view = EARTH({"speed", "0"});
    for (int i = 0; i < 1000; i++) {
        tl_lat_lon place = degrees(uniform(-90, 90), uniform(-180, 180));
        double time = uniform(tl_new_year(1972), tl_new_year(2101));
        const tl_frame *frame = observe(view, place, time);
        double azimuth = 0;
        double altitude = erfa_sun_altitude(time, place, &azimuth);
        double turned = tl_wrap_degrees(readout(frame, "sun_azimuth_deg") - azimuth / TL_DEGREE);
        assert_near(readout(frame, "sun_altitude_deg"), altitude / TL_DEGREE, 0.0003);
        assert_near(turned * cos(altitude), 0, 0.0003);
        assert_near(readout(frame, "sun_azimuth_deg"), 180, 180);
    }
    tl_view_destroy(view);
}

static void it_rises_and_sets_within_a_second_of_erfas(void **state) {
    tl_view *view = EARTH({"speed", "0"});
    for (int i = 0; i < 300; i++) {
        tl_lat_lon place = degrees(uniform(-65, 65), uniform(-180, 180));
        double time = uniform(tl_new_year(1972), tl_new_year(2101));
        const tl_frame *frame = observe(view, place, time);
        double rise = readout(frame, "sunrise_unix");
        double set = readout(frame, "sunset_unix");
        double midnight = local_midnight(place, time);
        assert_true(midnight < rise && rise < set && set < midnight + 86400);
        assert_true(erfa_sun_altitude(rise - 1, place, NULL) < HORIZON);
        assert_true(erfa_sun_altitude(rise + 1, place, NULL) > HORIZON);
        assert_true(erfa_sun_altitude(set - 1, place, NULL) > HORIZON);
        assert_true(erfa_sun_altitude(set + 1, place, NULL) < HORIZON);
        assert_near(readout(frame, "day_length_h"), (set - rise) / 3600, 1e-6);

        double noon = midnight + 43200;
        for (int step = 0; step < 2; step++)
            noon += tl_wrap_angle(erfa_subsolar(noon).lon - place.lon) / TL_TURN * 86400;
        assert_near(readout(frame, "noon_altitude_deg"),
                    erfa_sun_altitude(noon, place, NULL) / TL_DEGREE, 0.0003);
    }
    tl_view_destroy(view);
}

static void polar_day_and_night_have_no_rise_or_set(void **state) {
    const struct {
        double lat, hours;
        int month;
    } cases[] = {{69.65, 24, 6}, {69.65, 0, 12}, {-78, 0, 6},
                 {-78, 24, 12},  {90, 24, 6},    {-90, 0, 6}};
    tl_view *view = EARTH({"speed", "0"});
    for (int i = 0; i < TL_COUNT(cases); i++) {
        double time = tl_unix_from_date((tl_date){2026, cases[i].month, 21});
        const tl_frame *frame = observe(view, degrees(cases[i].lat, 18.96), time);
        assert_true(isnan(readout(frame, "sunrise_unix")));
        assert_true(isnan(readout(frame, "sunset_unix")));
        assert_near(readout(frame, "day_length_h"), cases[i].hours, 0);
    }
    tl_view_destroy(view);
}

/* Compares a day with ERFA's altitude at every second minute. Returns how often the Sun crosses
 * the horizon. */
static int compare_with_sampling(tl_view *view, tl_lat_lon place, double time) {
    enum { STEP = 120 };
    const tl_frame *frame = observe(view, place, time);
    double midnight = local_midnight(place, time);
    double rise = NAN;
    double set = NAN;
    double length = 0;
    int crossings = 0;
    bool was_up = erfa_sun_altitude(midnight, place, NULL) > HORIZON;
    for (int second = STEP; second <= 86400; second += STEP) {
        bool is_up = erfa_sun_altitude(midnight + second, place, NULL) > HORIZON;
        rise = is_up && !was_up && isnan(rise) ? midnight + second - STEP / 2.0 : rise;
        set = !is_up && was_up ? midnight + second - STEP / 2.0 : set;
        length += (is_up + was_up) * STEP / 2.0;
        crossings += is_up != was_up;
        was_up = is_up;
    }
    assert_int_equal(isnan(readout(frame, "sunrise_unix")), isnan(rise));
    assert_int_equal(isnan(readout(frame, "sunset_unix")), isnan(set));
    if (!isnan(rise))
        assert_near(readout(frame, "sunrise_unix"), rise, STEP);
    if (!isnan(set))
        assert_near(readout(frame, "sunset_unix"), set, STEP);
    assert_near(readout(frame, "day_length_h") * 3600, length, crossings * STEP);
    return crossings;
}

static void at_the_edge_of_the_midnight_sun_a_day_has_one_crossing_or_three(void **state) {
    tl_view *view = EARTH({"speed", "0"});
    bool seen[4] = {false};
    /* In November the Sun is lowest 16 minutes before mean midnight. */
    for (int i = 0; i < 12; i++) {
        tl_lat_lon place = degrees(-73.9 + 0.025 * i, 0);
        seen[compare_with_sampling(view, place, tl_unix_from_date((tl_date){2026, 11, 3}))] = true;
        seen[compare_with_sampling(view, place, tl_unix_from_date((tl_date){2026, 11, 4}))] = true;
    }
    for (int day = 17; day <= 19; day++) {
        double time = tl_unix_from_date((tl_date){2026, 3, day});
        seen[compare_with_sampling(view, degrees(90, 0), time)] = true;
        seen[compare_with_sampling(view, degrees(89.9, -100), time)] = true;
    }
    assert_true(seen[0] && seen[1] && seen[2] && seen[3]);
    tl_view_destroy(view);
}

/* With the Sun on the equator, an observer there turns 2 × 90.833° in daylight. */
static void the_textbook_day_follows_from_its_formulas(void **state) {
    tl_view *view = EARTH({"model", "textbook"});
    const double day = 81 * 86400.0; /* The equinox is at 07:30 on this day. */
    const tl_frame *frame = observe(view, degrees(0, 0), day);
    assert_near(readout(frame, "sunrise_unix"), day + 43200 - 90.833 * 240, 0.01);
    assert_near(readout(frame, "day_length_h"), 2 * 90.833 / 15, 1e-5);
    tl_view_destroy(view);
}

static void the_plots_show_erfas_altitudes_and_the_years_day_lengths(void **state) {
    tl_lat_lon berlin = degrees(52.52, 13.405);
    tl_view *view = EARTH({"observer", "52.52,13.405"});
    double time = tl_unix_from_date((tl_date){2028, 8, 1});
    tl_curve curve;
    view->scene->plots[0].fill(&view->params, time, &curve);
    assert_near(curve.start, local_midnight(berlin, time), 0.001);
    for (int i = 0; i < curve.count; i++) {
        double at = curve.start + (curve.end - curve.start) * i / (curve.count - 1);
        assert_near(curve.values[i], erfa_sun_altitude(at, berlin, NULL) / TL_DEGREE, 0.0003);
    }
    /* cos H = (sin h − sin lat sin dec) / (cos lat cos dec), with ERFA's declination at noon */
    view->scene->plots[1].fill(&view->params, time, &curve);
    assert_int_equal(curve.count, 367);
    for (int i = 0; i < curve.count; i++) {
        double dec = erfa_subsolar(curve.start + i * 86400.0 + 40000).lat;
        double h = acos((sin(HORIZON) - sin(berlin.lat) * sin(dec)) / (cos(berlin.lat) * cos(dec)));
        assert_near(curve.values[i], 24 * h / TL_PI, 0.01);
    }
    tl_view_destroy(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_stands_where_erfa_sees_it),
        cmocka_unit_test(it_rises_and_sets_within_a_second_of_erfas),
        cmocka_unit_test(polar_day_and_night_have_no_rise_or_set),
        cmocka_unit_test(at_the_edge_of_the_midnight_sun_a_day_has_one_crossing_or_three),
        cmocka_unit_test(the_textbook_day_follows_from_its_formulas),
        cmocka_unit_test(the_plots_show_erfas_altitudes_and_the_years_day_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
