/* Tests the stars' places, rising, transit and setting, and the planets' oppositions and stations,
 * against Swiss Ephemeris. EVENT_SAMPLES sets the number of random cases. */
#include "formats/sky_catalogue.h"
#include "sim/calendar.h"
#include "sim/sky_events.h"
#include "sim/timescale.h"
#include "support.h"
#include "swiss_reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <swephexp.h>

#define HORIZON (-34.0 / 60 * TL_DEGREE)

static tl_sky_catalogue *catalogue;

static int read_catalogue(void **state) {
    swiss_open();
    tl_file file = read_whole("assets/sky.bin");
    catalogue = tl_read_sky_catalogue(file.bytes, file.size, &(tl_error){""});
    free((void *)file.bytes);
    return !catalogue;
}

static int free_catalogue(void **state) {
    tl_free_sky_catalogue(catalogue);
    swe_close();
    return 0;
}

static int samples(void) {
    return count_from_environment("EVENT_SAMPLES", 200);
}

static double date(int year, int month, int day) {
    return tl_unix_from_date((tl_date){year, month, day});
}

static double random_time(void) {
    return uniform(tl_new_year(1900), tl_new_year(2100));
}

static tl_lat_lon degrees(double lat, double lon) {
    return (tl_lat_lon){lat * TL_DEGREE, lon * TL_DEGREE};
}

/* An object, and for a star the name by which Swiss Ephemeris knows it. */
typedef struct {
    tl_sky_object object;
    char name[SE_MAX_STNAME * 2];
} subject;

static subject body(tl_sky_body which) {
    return (subject){{which}};
}

/* Swiss Ephemeris gives these names to other stars, or to none. Their designations are used. */
static const char *swiss_name(const char *name) {
    const char *others[][2] = {{"Menkar", ",alCet"},
                               {"Tabit", ",pi-3Ori"},
                               {"Sadalbari", ",muPeg"},
                               {"61 Cygni", ",61CygA"}};
    for (int i = 0; i < TL_COUNT(others); i++)
        if (strcmp(name, others[i][0]) == 0)
            return others[i][1];
    return name;
}

static subject star(const char *name) {
    const tl_named_star *named = tl_find_star(catalogue, name);
    assert_non_null(named);
    subject s = {{.star = &catalogue->stars[named->star]}};
    snprintf(s.name, sizeof s.name, "%s", swiss_name(name));
    return s;
}

/* Makes Swiss Ephemeris use the same ΔT as Tellurion, and returns the Julian day in UT. */
static double swiss_time(double time) {
    swe_set_delta_t_userdef(tl_tt_minus_utc(time) / TL_DAY_S);
    return swiss_julian_day(time);
}

/* Gives the longitude, the latitude, the distance and their rates, in the frame of `flags`. */
static void swiss_place(subject s, double time, int flags, double place[6]) {
    char message[AS_MAXCH] = "";
    double day = swiss_time(time);
    flags |= SEFLG_SWIEPH;
    int number = swiss_body_number(s.object.body);
    swiss_require_files(s.object.star ? swe_fixstar2_ut(s.name, day, flags, place, message)
                                      : swe_calc_ut(day, number, flags, place, message),
                        message);
}

static tl_vec3 swiss_direction(subject s, double time) {
    double place[6];
    swiss_place(s, time, SEFLG_EQUATORIAL, place);
    return tl_direction(place[0] * TL_DEGREE, place[1] * TL_DEGREE);
}

/* ---- Stars ---- */

static double star_error(subject s, double time) {
    tl_viewpoint centre = tl_viewpoint_at(time, NULL);
    tl_vec3 ours = tl_apparent_object(&centre, s.object).direction;
    return tl_angle_between(ours, swiss_direction(s, time)) / TL_ARCSECOND;
}

static bool is_known_to_swiss(subject s) {
    double magnitude = 0;
    return swe_fixstar2_mag(s.name, &magnitude, (char[AS_MAXCH]){""}) == OK;
}

static void places_the_named_stars(void **state) {
    int count = 0;
    int close[2] = {0};
    double worst[2] = {0};
    for (int i = 0; i < catalogue->named_star_count; i++) {
        subject s = star(catalogue->named_stars[i].names[TL_IN_ENGLISH]);
        if (!is_known_to_swiss(s))
            continue;
        const double errors[] = {
            max_or_nan(star_error(s, date(1900, 1, 1)), star_error(s, date(2100, 7, 1))),
            max_or_nan(star_error(s, date(1600, 4, 1)), star_error(s, date(2400, 10, 1))),
        };
        count++;
        for (int range = 0; range < 2; range++) {
            worst[range] = max_or_nan(worst[range], errors[range]);
            close[range] += errors[range] < (range ? 5 : 1.5);
        }
    }
    print_message("%d stars. 1900 and 2100: %d within 1.5″, worst %.1f″. 1600 and 2400: %d within "
                  "5″, worst %.1f″\n",
                  count, close[0], worst[0], close[1], worst[1]);
    /* The catalogues disagree about the motions of some double stars, and a few near stars change
     * their proper motion as they approach. */
    assert_true(count > 225 && close[0] > 0.94 * count && close[1] > 0.94 * count);
    assert_near(worst[0], 0, 10);
    assert_near(worst[1], 0, 30);
}

/* In 400 years, Arcturus moves by 15′ and Rigil Kentaurus by 25′. */
static void follows_the_fastest_bright_stars(void **state) {
    for (int year = 1600; year <= 2400; year += 800) {
        assert_near(star_error(star("Arcturus"), tl_new_year(year)), 0, 1);
        assert_near(star_error(star("Rigil Kentaurus"), tl_new_year(year)), 0, 30);
    }
    tl_viewpoint centre = tl_viewpoint_at(0, NULL);
    tl_apparent arcturus = tl_apparent_object(&centre, star("Arcturus").object);
    assert_near(arcturus.magnitude, -0.05, 0.01);
    assert_true(isnan(arcturus.distance_au));
}

/* ---- Rising, transit and setting ---- */

/* Returns the altitude of the object's upper edge above the horizon of rising and setting. */
static double swiss_height(subject s, tl_lat_lon site, double time) {
    swe_set_topo(site.lon / TL_DEGREE, site.lat / TL_DEGREE, 0);
    double place[6];
    swiss_place(s, time, SEFLG_EQUATORIAL | SEFLG_TOPOCTR, place);
    double horizontal[3];
    swe_azalt(swiss_time(time), SE_EQU2HOR,
              (double[]){site.lon / TL_DEGREE, site.lat / TL_DEGREE, 0}, 0, 0, place, horizontal);
    double radius_km = s.object.star ? 0 : tl_sky_bodies[s.object.body].radius_km;
    return horizontal[1] * TL_DEGREE + asin(radius_km / (place[2] * TL_AU_KM)) - HORIZON;
}

static double swiss_event(subject s, tl_lat_lon site, tl_daily_event event, double start) {
    const int kinds[] = {
        [TL_RISE] = SE_CALC_RISE, [TL_TRANSIT] = SE_CALC_MTRANSIT, [TL_SET] = SE_CALC_SET};
    double where[] = {site.lon / TL_DEGREE, site.lat / TL_DEGREE, 0};
    char message[AS_MAXCH] = "";
    double day = 0;
    int status = swe_rise_trans_true_hor(swiss_time(start), swiss_body_number(s.object.body),
                                         s.name, SEFLG_SWIEPH, kinds[event] | SE_BIT_NO_REFRACTION,
                                         where, 0, 0, HORIZON / TL_DEGREE, &day, message);
    assert_int_not_equal(status, ERR);
    return status == OK ? swiss_unix_seconds(day) : NAN;
}

static subject subject_number(int number) {
    const char *stars[] = {"Sirius", "Arcturus", "Aldebaran"};
    int index = number % (TL_SKY_BODY_COUNT + TL_COUNT(stars));
    return index < TL_SKY_BODY_COUNT ? body((tl_sky_body)index)
                                     : star(stars[index - TL_SKY_BODY_COUNT]);
}

static void rises_transits_and_sets_when_swiss_ephemeris_does(void **state) {
    double worst[3] = {0};
    for (int i = 0; i < samples(); i++) {
        subject s = subject_number(i);
        tl_lat_lon site = degrees(uniform(-58, 58), uniform(-180, 180));
        double start = random_time();
        for (tl_daily_event event = TL_RISE; event <= TL_SET; event++) {
            double ours = tl_find_daily_event(s.object, site, event, start, start + 2 * TL_DAY_S);
            worst[event] =
                max_or_nan(worst[event], fabs(ours - swiss_event(s, site, event, start)));
        }
    }
    print_message("Rise %.2f s, transit %.2f s, set %.2f s\n", worst[TL_RISE], worst[TL_TRANSIT],
                  worst[TL_SET]);
    for (int event = 0; event < 3; event++)
        assert_near(worst[event], 0, 0.5);
}

/* Walks through some days of Swiss Ephemeris's altitudes. Every change of side must have an event,
 * and every event must be on the horizon. Returns the number of events. */
static int check_crossings(subject s, tl_lat_lon site, double start, int days, double *worst) {
    const double step = 1200;
    const double margin = 3 * TL_ARCSECOND;
    double end = start + days * TL_DAY_S;
    double before = swiss_height(s, site, start);
    for (int i = 1; i * step <= end - start; i++) {
        double time = start + i * step;
        double now = swiss_height(s, site, time);
        if (fmin(before, now) < -margin && fmax(before, now) > margin) {
            tl_daily_event event = now > 0 ? TL_RISE : TL_SET;
            assert_true(tl_find_daily_event(s.object, site, event, time - step, time) <= time);
        }
        before = now;
    }
    int count = 0;
    for (tl_daily_event event = TL_RISE; event <= TL_SET; event += TL_SET - TL_RISE) {
        double time = tl_find_daily_event(s.object, site, event, start, end);
        for (; !isnan(time); count++) {
            *worst = max_or_nan(*worst, fabs(swiss_height(s, site, time)) / TL_ARCSECOND);
            time = tl_find_daily_event(s.object, site, event, time + 1, end);
        }
    }
    assert_near(*worst, 0, margin / TL_ARCSECOND);
    return count;
}

/* Each place is chosen so that the object's daily circle nearly touches the horizon. */
static void finds_every_crossing_of_an_object_that_grazes_the_horizon(void **state) {
    int count = 0;
    double worst = 0;
    for (int i = 0; i < samples() / 4; i++) {
        subject s = i % 2 ? body(TL_MOON) : subject_number(i / 2);
        double start = random_time();
        double declination = asin(swiss_direction(s, start + TL_DAY_S).y) / TL_DEGREE;
        double lat = fmin(90 - fabs(declination) + uniform(-1.5, 1.5), 90);
        tl_lat_lon site = degrees(uniform(-1, 1) < 0 ? -lat : lat, uniform(-180, 180));
        count += check_crossings(s, site, start, 2, &worst);
    }
    print_message("%d grazing events, within %.2f″ of the horizon\n", count, worst);
    assert_true(count > samples() / 4);
}

static void finds_a_day_that_lasts_a_few_minutes(void **state) {
    /* At noon of this solstice, the Sun's upper edge is put 5″ above the horizon and then below. */
    subject sun = body(TL_SUN);
    double start = date(2027, 12, 22);
    double end = start + TL_DAY_S;
    tl_lat_lon site = degrees(67, 0);
    site.lat += swiss_height(sun, site, swiss_event(sun, site, TL_TRANSIT, start));
    site.lat -= 5 * TL_ARCSECOND;
    double rise = tl_find_daily_event(sun.object, site, TL_RISE, start, end);
    assert_near(tl_find_daily_event(sun.object, site, TL_SET, start, end) - rise, 320, 30);
    site.lat += 10 * TL_ARCSECOND;
    assert_true(isnan(tl_find_daily_event(sun.object, site, TL_RISE, start, end)));
}

static void the_sun_rises_once_a_year_at_a_pole(void **state) {
    subject sun = body(TL_SUN);
    tl_lat_lon pole = degrees(90, 0);
    double rise = tl_find_daily_event(sun.object, pole, TL_RISE, date(2027, 1, 1), INFINITY);
    assert_in_range(rise, date(2027, 3, 18), date(2027, 3, 19));
    assert_near(swiss_height(sun, pole, rise), 0, TL_ARCSECOND);
    assert_true(isnan(tl_find_daily_event(sun.object, pole, TL_RISE, rise + 1, date(2028, 1, 1))));
}

static void a_star_that_never_rises_or_sets_still_transits(void **state) {
    tl_lat_lon berlin = degrees(52.52, 13.405);
    double start = date(2027, 1, 1);
    double end = start + TL_DAY_S;
    const char *names[] = {"Polaris", "Dubhe", "Canopus"};
    for (int i = 0; i < TL_COUNT(names); i++) {
        subject s = star(names[i]);
        assert_true(isnan(tl_find_daily_event(s.object, berlin, TL_RISE, start, end)));
        assert_true(isnan(tl_find_daily_event(s.object, berlin, TL_SET, start, end)));
        /* Polaris is so near the pole that it takes 6 s to move by 1″. */
        assert_near(tl_find_daily_event(s.object, berlin, TL_TRANSIT, start, end),
                    swiss_event(s, berlin, TL_TRANSIT, start), i == 0 ? 6 : 0.2);
    }
}

/* One of the days has two transits. */
static void a_star_transits_366_times_in_a_year(void **state) {
    tl_sky_object sirius = star("Sirius").object;
    tl_lat_lon site = degrees(0, 90);
    double time = tl_find_daily_event(sirius, site, TL_TRANSIT, date(2027, 1, 1), INFINITY);
    for (int i = 0; i < 366; i++) {
        assert_true(tl_find_daily_event(sirius, site, TL_TRANSIT, time, time) == time);
        double next = tl_find_daily_event(sirius, site, TL_TRANSIT, time + 1, INFINITY);
        assert_near(next - time, 86164.09, 0.1);
        time = next;
    }
}

static void keeps_to_the_range_that_it_is_given(void **state) {
    tl_sky_object sun = {TL_SUN};
    tl_lat_lon site = degrees(0, 120);
    assert_true(isnan(tl_find_daily_event(sun, site, TL_RISE, 0, 3600)));
    assert_true(isnan(tl_find_daily_event(sun, site, TL_RISE, 1e6, 0)));
    assert_true(isnan(tl_find_daily_event(sun, site, TL_RISE, NAN, 1e6)));
    assert_true(isnan(tl_find_daily_event(sun, site, TL_RISE, 1e300, INFINITY)));
    /* The first local day of 1600 begins in 1599 by UTC. */
    double midnight = TL_FIRST_UNIX - 8 * 3600;
    assert_near(tl_find_daily_event(sun, site, TL_RISE, midnight, INFINITY), midnight + 6 * 3600,
                600);
}

/* ---- Oppositions, elongations and stations ---- */

static double swiss_longitude(tl_sky_body which, double time) {
    double place[6];
    swiss_place(body(which), time, 0, place);
    return place[0] * TL_DEGREE;
}

static double swiss_elongation(tl_sky_body planet, double time) {
    return tl_angle_between(swiss_direction(body(planet), time),
                            swiss_direction(body(TL_SUN), time));
}

/* Each of these two functions changes from true to false at its event. */
static bool is_before_opposition(tl_sky_body planet, double time) {
    if (planet == TL_MERCURY || planet == TL_VENUS)
        return swiss_elongation(planet, time + 1800) > swiss_elongation(planet, time - 1800);
    return tl_wrap_angle(swiss_longitude(TL_SUN, time) - swiss_longitude(planet, time)) > 0;
}

static bool moves_east(tl_sky_body planet, double time) {
    double change = swiss_longitude(planet, time + 1800) - swiss_longitude(planet, time - 1800);
    return tl_wrap_angle(change) > 0;
}

/* Returns the first time at which `test` changes from `from` to the opposite. */
static double swiss_change(bool (*test)(tl_sky_body, double), bool from, tl_sky_body planet,
                           double time) {
    double step = 5 * TL_DAY_S;
    while (test(planet, time) != from)
        time += step;
    while (step > 0.1) {
        if (test(planet, time + step) == from)
            time += step;
        else
            step /= 2;
    }
    return time;
}

static void finds_oppositions_elongations_and_stations(void **state) {
    for (tl_sky_body planet = TL_MERCURY; planet <= TL_NEPTUNE; planet++) {
        double opposition = 0;
        double station = 0;
        for (int i = 0; i < samples() / 40; i++) {
            double start = random_time();
            double expected = swiss_change(is_before_opposition, true, planet, start);
            opposition = max_or_nan(opposition, fabs(tl_find_opposition(planet, start) - expected));
            expected = swiss_change(moves_east, moves_east(planet, start), planet, start);
            station = max_or_nan(station, fabs(tl_find_station(planet, start) - expected));
        }
        print_message("%s: opposition or elongation %.0f s, station %.0f s\n",
                      tl_sky_bodies[planet].label, opposition, station);
        assert_near(opposition, 0, 180);
        /* The slower a planet turns round, the less sharply its station is defined. */
        assert_near(station, 0, planet <= TL_MARS ? 180 : planet <= TL_SATURN ? 900 : 3600);
    }
}

static void mars_makes_its_loop_of_2027(void **state) {
    double first = tl_find_station(TL_MARS, date(2026, 6, 1));
    assert_in_range(first, date(2027, 1, 10), date(2027, 1, 11));
    assert_in_range(tl_find_station(TL_MARS, first), date(2027, 4, 1), date(2027, 4, 2));
    assert_true(tl_find_station(TL_MARS, first - 3) == first);
    double opposition = tl_find_opposition(TL_MARS, first);
    assert_in_range(opposition, date(2027, 2, 19), date(2027, 2, 20));
    assert_in_range(tl_find_opposition(TL_MARS, opposition), date(2029, 3, 25), date(2029, 3, 26));
}

static void the_sun_and_the_moon_have_no_such_events(void **state) {
    for (tl_sky_body which = TL_SUN; which <= TL_MOON; which++)
        assert_true(isnan(tl_find_opposition(which, 0)) && isnan(tl_find_station(which, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_the_named_stars),
        cmocka_unit_test(follows_the_fastest_bright_stars),
        cmocka_unit_test(rises_transits_and_sets_when_swiss_ephemeris_does),
        cmocka_unit_test(finds_every_crossing_of_an_object_that_grazes_the_horizon),
        cmocka_unit_test(finds_a_day_that_lasts_a_few_minutes),
        cmocka_unit_test(the_sun_rises_once_a_year_at_a_pole),
        cmocka_unit_test(a_star_that_never_rises_or_sets_still_transits),
        cmocka_unit_test(a_star_transits_366_times_in_a_year),
        cmocka_unit_test(keeps_to_the_range_that_it_is_given),
        cmocka_unit_test(finds_oppositions_elongations_and_stations),
        cmocka_unit_test(mars_makes_its_loop_of_2027),
        cmocka_unit_test(the_sun_and_the_moon_have_no_such_events),
    };
    return cmocka_run_group_tests(tests, read_catalogue, free_catalogue);
}
