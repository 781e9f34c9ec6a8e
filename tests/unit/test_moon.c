/* Tests the Moon's position, phases and eclipses against Swiss Ephemeris, ERFA and published
 * tables. */
#include "support.h"

#include "base/macros.h"
#include "erfa_reference.h"
#include "sim/calendar.h"
#include "sim/eclipse.h"
#include "swiss_reference.h"

typedef struct {
    int year, month, day, hour, minute, second;
} clock_time;

static double from_utc(clock_time t) {
    return tl_unix_from_date((tl_date){t.year, t.month, t.day}) + 3600 * t.hour + 60 * t.minute +
           t.second;
}

static double from_tt(clock_time t) {
    return from_utc(t) - erfa_tt_minus_utc(from_utc(t));
}

static double any_time(void) {
    return uniform(TL_FIRST_UNIX, TL_LAST_UNIX);
}

/* Keeps the largest error, or a NaN. */
static void note(double *worst, double error) {
    *worst = max_or_nan(*worst, fabs(error));
}

#define assert_worst(worst, limit)                                                                 \
    do {                                                                                           \
        print_message("%s: at most %.3g\n", #worst, worst);                                        \
        assert_near(worst, 0, limit);                                                              \
    } while (0)

/* ---- The Moon ---- */

/* MOON_SAMPLES in the environment makes the search longer. */
static void compare_with_swiss(tl_moon (*moon_at)(double), double limit_deg, double limit_km,
                               double limit_fraction) {
    int samples = count_from_environment("MOON_SAMPLES", 2000);
    double degrees = 0;
    double km = 0;
    double fraction = 0;
    for (int i = 0; i < samples; i++) {
        double time = any_time();
        double delta_t = erfa_tt_minus_utc(time);
        tl_moon moon = moon_at(time);
        swiss_apparent expected = swiss_apparent_body(time, delta_t, NULL, TL_MOON);
        tl_lat_lon sublunar = tl_place_beneath(expected.direction, erfa_sidereal_time(time));
        double distance_km = swiss_moon_distance_km(time, delta_t);
        note(&degrees, erfa_separation(tl_sublunar_point(&moon), sublunar) / TL_DEGREE);
        note(&km, moon.distance_km - distance_km);
        note(&km, tl_length(moon.position_km) - distance_km);
        note(&fraction, tl_moon_illuminated_fraction(&moon) - expected.illuminated_fraction);
    }
    assert_worst(degrees, limit_deg);
    assert_worst(km, limit_km);
    assert_worst(fraction, limit_fraction);
}

static void the_moon_is_jpls_from_1600_to_2400(void **state) {
    compare_with_swiss(tl_moon_at, 0.0006, 5, 5e-6);
}

static void the_rough_moon_is_good_enough_to_draw(void **state) {
    compare_with_swiss(tl_rough_moon_at, 0.3, 700, 0.003);
}

/* The rows come from the hourly tables of NASA's "Moon Phase and Libration". They give the
 * places on the Moon where the Sun and the Earth are overhead. Cassini's laws leave out a
 * physical libration of up to 0.04°. */
static void the_moon_faces_the_way_nasa_says(void **state) {
    const struct {
        clock_time utc;
        double sun_lon, sun_lat, earth_lon, earth_lat;
    } rows[] = {
        {{2021, 1, 1}, -27.058, -0.567, -5.232, -4.624},
        {{2022, 1, 1}, -156.684, -0.994, -1.820, 1.696},
        {{2022, 1, 3}, 178.937, -1.040, 2.078, 4.744},
        {{2022, 1, 6}, 142.376, -1.110, 6.701, 6.683},
        {{2022, 12, 31, 18}, 76.538, -1.342, 7.147, 1.228},
    };
    double degrees = 0;
    for (int i = 0; i < TL_COUNT(rows); i++) {
        double time = from_utc(rows[i].utc);
        tl_moon moon = tl_moon_at(time);
        tl_mat4 to_moon = tl_inverse_rotation(tl_equator_from_moon(time, &moon));
        tl_vec3 to_sun = tl_sub(moon.sun_position_km, moon.position_km);
        tl_vec3 to_earth = tl_times(moon.position_km, -1);
        tl_lat_lon sun = tl_globe_place(tl_transform_direction(&to_moon, to_sun));
        tl_lat_lon earth = tl_globe_place(tl_transform_direction(&to_moon, to_earth));
        note(&degrees, sun.lon / TL_DEGREE - rows[i].sun_lon);
        note(&degrees, sun.lat / TL_DEGREE - rows[i].sun_lat);
        note(&degrees, earth.lon / TL_DEGREE - rows[i].earth_lon);
        note(&degrees, earth.lat / TL_DEGREE - rows[i].earth_lat);
    }
    assert_worst(degrees, 0.05);
}

/* ---- Phases ---- */

/* The US Naval Observatory's phases of the Moon, to the minute, from a first quarter on. */
static void the_phases_come_when_the_almanac_says(void **state) {
    const clock_time expected[] = {
        {2020, 1, 3, 4, 45},  {2020, 1, 10, 19, 21}, {2020, 1, 17, 12, 58}, {2020, 1, 24, 21, 42},
        {2020, 2, 2, 1, 42},  {2020, 2, 9, 7, 33},   {2020, 2, 15, 22, 17}, {2020, 2, 23, 15, 32},
        {2020, 3, 2, 19, 57}, {2020, 3, 9, 17, 48},  {2020, 3, 16, 9, 34},  {2020, 3, 24, 9, 28},
    };
    tl_moon_phase phase = {tl_new_year(2020)};
    double seconds = 0;
    for (int i = 0; i < TL_COUNT(expected); i++) {
        phase = tl_find_moon_phase(phase.time, TL_NEXT);
        assert_int_equal(phase.quarter, (TL_FIRST_QUARTER + i) % 4);
        note(&seconds, phase.time - from_utc(expected[i]));
    }
    assert_worst(seconds, 45);
}

static void any_time_lies_between_two_neighbouring_phases(void **state) {
    for (int i = 0; i < 300; i++) {
        double time = any_time();
        tl_moon_phase before = tl_find_moon_phase(time, TL_PREVIOUS);
        tl_moon_phase after = tl_find_moon_phase(time, TL_NEXT);
        assert_true(before.time < time && time < after.time);
        assert_near((after.time - before.time) / TL_DAY_S, 7.4, 0.9);
        assert_int_equal(after.quarter, (before.quarter + 1) % 4);
        assert_near(tl_find_moon_phase(floor(before.time), TL_NEXT).time, after.time, 0);
        assert_near(tl_find_moon_phase(ceil(after.time), TL_PREVIOUS).time, before.time, 0);
        assert_near(tl_find_moon_phase(after.time - 3, TL_NEXT).time, after.time, 0);
        assert_near(erfa_moon_at(after.time).illuminated_fraction,
                    (1 - cos((int)after.quarter * TL_PI / 2)) / 2, 0.003);
    }
}

/* ---- Eclipses ---- */

/* Rows of the Five Millennium Catalogs of Solar and Lunar Eclipses by Espenak and Meeus (NASA).
 * `lat` and `lon` are where the shadow's axis meets the ground, for the catalogue's own value of
 * TT − UT1, `delta_t`. */
typedef struct {
    clock_time tt;
    tl_eclipse_kind kind;
    double gamma, delta_t, lat, lon;
} published;

static const published solar_eclipses[] = {
    {{2003, 11, 23, 22, 50, 22}, TL_TOTAL_ECLIPSE, -0.9638, 64, -72.7, 88.4},
    {{2005, 4, 8, 20, 36, 51}, TL_HYBRID_ECLIPSE, -0.3473, 65, -10.6, -119.0},
    {{2009, 7, 22, 2, 36, 25}, TL_TOTAL_ECLIPSE, 0.0698, 66, 24.2, 144.1},
    {{2011, 6, 1, 21, 17, 18}, TL_PARTIAL_ECLIPSE, 1.2130},
    {{2011, 7, 1, 8, 39, 30}, TL_PARTIAL_ECLIPSE, -1.4917},
    {{2012, 5, 20, 23, 53, 54}, TL_ANNULAR_ECLIPSE, 0.4828, 68, 49.1, 176.3},
    {{2013, 11, 3, 12, 47, 36}, TL_HYBRID_ECLIPSE, 0.3272, 68, 3.5, -11.7}, /* ends total */
    {{2014, 4, 29, 6, 4, 33}, TL_ANNULAR_ECLIPSE, -1.0000},                 /* the axis misses */
    {{2017, 8, 21, 18, 26, 40}, TL_TOTAL_ECLIPSE, 0.4367, 70, 37.0, -87.7},
    {{2020, 6, 21, 6, 41, 15}, TL_ANNULAR_ECLIPSE, 0.1209, 72, 30.5, 79.7},
    {{2023, 4, 20, 4, 17, 56}, TL_HYBRID_ECLIPSE, -0.3952, 73, -9.6, 125.8},
    {{2023, 10, 14, 18, 0, 41}, TL_ANNULAR_ECLIPSE, 0.3753, 74, 11.4, -83.1},
    {{2024, 4, 8, 18, 18, 29}, TL_TOTAL_ECLIPSE, 0.3431, 74, 25.3, -104.1},
    {{2025, 3, 29, 10, 48, 36}, TL_PARTIAL_ECLIPSE, 1.0405},
    {{2026, 8, 12, 17, 47, 6}, TL_TOTAL_ECLIPSE, 0.8977, 75, 65.2, -25.2},
    {{2027, 8, 2, 10, 7, 50}, TL_TOTAL_ECLIPSE, 0.1421, 76, 25.5, 33.2},
};

static const published lunar_eclipses[] = {
    {{2013, 4, 25, 20, 8, 38}, TL_PARTIAL_ECLIPSE, -1.0121},
    {{2015, 4, 4, 12, 1, 24}, TL_TOTAL_ECLIPSE, 0.4460}, /* total by only 3 km */
    {{2018, 7, 27, 20, 22, 54}, TL_TOTAL_ECLIPSE, 0.1168},
    {{2021, 5, 26, 11, 19, 53}, TL_TOTAL_ECLIPSE, 0.4774},
    {{2023, 5, 5, 17, 24, 5}, TL_PENUMBRAL_ECLIPSE, -1.0349},
    {{2024, 9, 18, 2, 45, 25}, TL_PARTIAL_ECLIPSE, -0.9792},
    {{2025, 3, 14, 6, 59, 56}, TL_TOTAL_ECLIPSE, 0.3484},
    {{2026, 3, 3, 11, 34, 52}, TL_TOTAL_ECLIPSE, -0.3765},
    {{2026, 8, 28, 4, 14, 4}, TL_PARTIAL_ECLIPSE, 0.4964},
    {{2027, 2, 20, 23, 14, 6}, TL_PENUMBRAL_ECLIPSE, -1.0480},
    {{2027, 7, 18, 16, 4, 9}, TL_PENUMBRAL_ECLIPSE, -1.5758}, /* an eclipse by only 5 km */
    {{2027, 8, 17, 7, 14, 59}, TL_PENUMBRAL_ECLIPSE, 1.2797},
};

typedef tl_eclipse finder(double unix_seconds, tl_search way);

static void compare_with_catalogue(finder *find, const published *rows, int count) {
    double seconds = 0;
    double gamma = 0;
    for (const published *row = rows; row < rows + count; row++) {
        double time = from_tt(row->tt);
        tl_eclipse found = find(time - 20 * TL_DAY_S, TL_NEXT);
        assert_int_equal(found.kind, row->kind);
        assert_near(find(time + 20 * TL_DAY_S, TL_PREVIOUS).time, found.time, 0);
        note(&seconds, found.time - time);
        note(&gamma, found.gamma - row->gamma);
    }
    assert_worst(seconds, 6);
    assert_worst(gamma, 0.0005);
}

static void solar_eclipses_are_nasas(void **state) {
    compare_with_catalogue(tl_find_solar_eclipse, solar_eclipses, TL_COUNT(solar_eclipses));
}

static void lunar_eclipses_are_nasas(void **state) {
    compare_with_catalogue(tl_find_lunar_eclipse, lunar_eclipses, TL_COUNT(lunar_eclipses));
}

/* The catalogue rounds to 0.1°, and a low Sun stretches any error along the ground. */
static void the_axis_meets_the_ground_where_nasa_says(void **state) {
    double high_sun_degrees = 0;
    double low_sun_degrees = 0;
    for (int i = 0; i < TL_COUNT(solar_eclipses); i++) {
        const published *row = &solar_eclipses[i];
        double time = from_tt(row->tt);
        tl_moon moon = tl_moon_at(time);
        tl_lat_lon place;
        bool central = fabs(row->gamma) < 0.997;
        assert_int_equal(tl_eclipse_point(&moon, &place), central);
        if (!central)
            continue;
        double turned = (row->delta_t - erfa_tt_minus_utc(time)) / TL_DAY_S * TL_TURN;
        tl_lat_lon expected = {row->lat * TL_DEGREE, row->lon * TL_DEGREE - turned};
        bool high = erfa_sun_altitude(time, expected, NULL) > 30 * TL_DEGREE;
        note(high ? &high_sun_degrees : &low_sun_degrees,
             erfa_separation(place, expected) / TL_DEGREE);
    }
    assert_worst(high_sun_degrees, 0.1);
    assert_worst(low_sun_degrees, 0.1);
}

static void on_the_axis_the_moon_is_centred_on_the_sun(void **state) {
    double arcseconds = 0;
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        double time = tl_find_solar_eclipse(any_time(), TL_NEXT).time + uniform(-6000, 6000);
        tl_moon moon = tl_moon_at(time);
        tl_lat_lon place;
        if (!tl_eclipse_point(&moon, &place))
            continue;
        hits++;
        double delta_t = erfa_tt_minus_utc(time);
        tl_vec3 to_sun = swiss_apparent_body(time, delta_t, &place, TL_SUN).direction;
        tl_vec3 to_moon = swiss_apparent_body(time, delta_t, &place, TL_MOON).direction;
        note(&arcseconds, tl_angle_between(to_sun, to_moon) / TL_ARCSECOND);
        assert_true(erfa_sun_altitude(time, place, NULL) > 0);
    }
    assert_true(hits > 100);
    assert_worst(arcseconds, 2);
}

static void the_axis_meets_nothing_in_a_lunar_eclipse(void **state) {
    for (int i = 0; i < TL_COUNT(lunar_eclipses); i++) {
        tl_moon moon = tl_moon_at(from_tt(lunar_eclipses[i].tt));
        assert_false(tl_eclipse_point(&moon, &(tl_lat_lon){0}));
    }
}

enum { KINDS = TL_HYBRID_ECLIPSE + 1 };

/* Counts the eclipses of 2001 to 2100, forward and backward. Each search starts just short of
 * the last eclipse found, which it must not find again. */
static void count_the_century(finder *find, const int expected[KINDS]) {
    double first = tl_new_year(2001);
    double last = tl_new_year(2101);
    int forward[KINDS] = {0};
    int backward[KINDS] = {0};
    for (tl_eclipse e = find(first, TL_NEXT); e.time < last; e = find(floor(e.time), TL_NEXT))
        forward[e.kind]++;
    for (tl_eclipse e = find(last, TL_PREVIOUS); e.time > first;
         e = find(ceil(e.time), TL_PREVIOUS))
        backward[e.kind]++;
    for (int kind = 0; kind < KINDS; kind++) {
        assert_int_equal(forward[kind], expected[kind]);
        assert_int_equal(backward[kind], expected[kind]);
    }
}

static void the_century_has_nasas_224_solar_eclipses(void **state) {
    const int expected[KINDS] = {[TL_PARTIAL_ECLIPSE] = 77,
                                 [TL_ANNULAR_ECLIPSE] = 72,
                                 [TL_TOTAL_ECLIPSE] = 68,
                                 [TL_HYBRID_ECLIPSE] = 7};
    count_the_century(tl_find_solar_eclipse, expected);
}

static void and_its_228_lunar_eclipses(void **state) {
    const int expected[KINDS] = {
        [TL_PENUMBRAL_ECLIPSE] = 86, [TL_PARTIAL_ECLIPSE] = 57, [TL_TOTAL_ECLIPSE] = 85};
    count_the_century(tl_find_lunar_eclipse, expected);
}

static void a_search_from_beyond_the_years_starts_at_their_end(void **state) {
    const double half_year = 183 * TL_DAY_S;
    assert_near(tl_find_solar_eclipse(1e300, TL_NEXT).time, TL_LAST_UNIX, half_year);
    assert_near(tl_find_lunar_eclipse(-INFINITY, TL_PREVIOUS).time, TL_FIRST_UNIX, half_year);
    assert_true(isfinite(tl_find_moon_phase(NAN, TL_NEXT).time));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moon_is_jpls_from_1600_to_2400),
        cmocka_unit_test(the_rough_moon_is_good_enough_to_draw),
        cmocka_unit_test(the_moon_faces_the_way_nasa_says),
        cmocka_unit_test(the_phases_come_when_the_almanac_says),
        cmocka_unit_test(any_time_lies_between_two_neighbouring_phases),
        cmocka_unit_test(solar_eclipses_are_nasas),
        cmocka_unit_test(lunar_eclipses_are_nasas),
        cmocka_unit_test(the_axis_meets_the_ground_where_nasa_says),
        cmocka_unit_test(on_the_axis_the_moon_is_centred_on_the_sun),
        cmocka_unit_test(the_axis_meets_nothing_in_a_lunar_eclipse),
        cmocka_unit_test(the_century_has_nasas_224_solar_eclipses),
        cmocka_unit_test(and_its_228_lunar_eclipses),
        cmocka_unit_test(a_search_from_beyond_the_years_starts_at_their_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
