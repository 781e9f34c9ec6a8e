/* Tests the subsolar point against ERFA, and the seasons against the almanac. */
#include "support.h"

#include "erfa_reference.h"
#include "sim/calendar.h"
#include "sim/sun.h"
#include "sim/sun_model.h"

/* Returns the largest error in degrees. SUN_SAMPLES in the environment sets the number of times
 * tried. */
static double worst_error(tl_lat_lon (*subsolar)(double), int first_year, int last_year) {
    int samples = count_from_environment("SUN_SAMPLES", 8000);
    double worst = 0;
    for (int i = 0; i < samples; i++) {
        double time = uniform(tl_new_year(first_year), tl_new_year(last_year + 1));
        double error = erfa_separation(subsolar(time), erfa_subsolar(time)) / TL_DEGREE;
        worst = max_or_nan(worst, error);
    }
    print_message("%d to %d: at most %.6f degrees\n", first_year, last_year, worst);
    return worst;
}

static void the_subsolar_point_is_erfas_from_1972_to_2100(void **state) {
    assert_near(worst_error(tl_precise_sun.subsolar, 1972, 2100), 0, 0.0003);
}

static void and_near_it_from_1600_to_2400(void **state) {
    assert_near(worst_error(tl_precise_sun.subsolar, 1600, 2400), 0, 0.0003);
}

static void the_rough_sun_is_good_enough_to_draw(void **state) {
    assert_near(worst_error(tl_precise_sun.rough_subsolar, 1600, 2400), 0, 0.02);
}

/* The US Naval Observatory's table "Earth's Seasons", to the minute. */
static void the_seasons_start_when_the_almanac_says(void **state) {
    const int expected[][5] = {{2000, 3, 20, 7, 35},   {2000, 6, 21, 1, 48},  {2000, 9, 22, 17, 28},
                               {2000, 12, 21, 13, 37}, {2026, 3, 20, 14, 46}, {2026, 6, 21, 8, 24},
                               {2026, 9, 23, 0, 5},    {2026, 12, 21, 20, 50}};
    for (int i = 0; i < TL_COUNT(expected); i++) {
        const int *e = expected[i];
        double time = tl_unix_from_date((tl_date){e[0], e[1], e[2]}) + 3600 * e[3] + 60 * e[4];
        assert_near(tl_season_start(e[0], i % 4), time, 45);
    }
}

static void an_equinox_has_the_sun_on_the_equator_in_any_year(void **state) {
    for (int year = 1600; year <= 2400; year += 50) {
        for (int quarter = 0; quarter < 4; quarter++) {
            double time = tl_textbook_sun.season_start(year, quarter);
            assert_near(tl_textbook_sun.subsolar(time).lat / TL_DEGREE,
                        23.4 * sin(quarter * TL_PI / 2), 1e-9);
            assert_int_equal(tl_date_from_unix(time).year, year);
        }
        assert_near(erfa_subsolar(tl_season_start(year, 0)).lat / TL_DEGREE, 0, 0.0006);
        assert_near(erfa_subsolar(tl_season_start(year, 2)).lat / TL_DEGREE, 0, 0.0006);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_subsolar_point_is_erfas_from_1972_to_2100),
        cmocka_unit_test(and_near_it_from_1600_to_2400),
        cmocka_unit_test(the_rough_sun_is_good_enough_to_draw),
        cmocka_unit_test(the_seasons_start_when_the_almanac_says),
        cmocka_unit_test(an_equinox_has_the_sun_on_the_equator_in_any_year),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
