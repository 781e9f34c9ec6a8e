/* Tests the local circumstances of eclipses against Swiss Ephemeris, which uses its own ΔT here.
 * EVENT_SAMPLES sets the number of random cases. */
#include "sim/calendar.h"
#include "sim/local_eclipse.h"
#include "support.h"
#include "swiss_reference.h"

#include <swephexp.h>

#define CONTACT_TOLERANCE_S 10

/* These are the indices of Swiss Ephemeris's results. */
enum { MAXIMUM = 0, FIRST_CONTACT = 1, CENTRAL_LINE_BEGINS = 6, CENTRAL_LINE_ENDS = 7 };
enum { MAGNITUDE = 0, OBSCURATION = 2 };

static const tl_lat_lon luxor = {25.699 * TL_DEGREE, 32.642 * TL_DEGREE};

static int open_swiss(void **state) {
    swiss_open();
    return 0;
}

static int samples(void) {
    return count_from_environment("EVENT_SAMPLES", 200);
}

static double utc(int year, int month, int day, int hour, int minute, int second) {
    return tl_unix_from_date((tl_date){year, month, day}) + hour * 3600 + minute * 60 + second;
}

static double random_time(void) {
    return uniform(tl_new_year(1900), tl_new_year(2098));
}

static tl_lat_lon random_place(void) {
    double lat = asin(uniform(-1, 1));
    return (tl_lat_lon){lat, uniform(-TL_PI, TL_PI)};
}

/* Swiss Ephemeris gives 0 for a contact that does not happen. */
static double time_or_nan(double julian_day) {
    return julian_day == 0 ? NAN : swiss_unix_seconds(julian_day);
}

static tl_eclipse_kind kind_of(int flags) {
    assert_true(flags > 0);
    if (flags & (SE_ECL_TOTAL | SE_ECL_ANNULAR))
        return flags & SE_ECL_TOTAL ? TL_TOTAL_ECLIPSE : TL_ANNULAR_ECLIPSE;
    return flags & SE_ECL_PARTIAL ? TL_PARTIAL_ECLIPSE : TL_PENUMBRAL_ECLIPSE;
}

static swiss_apparent seen(tl_sky_body body, tl_lat_lon place, double time) {
    return swiss_apparent_body(time, swiss_delta_t(time), &place, body);
}

/* Returns how far the body's lower edge is above −34′, in degrees. */
static double height_deg(tl_sky_body body, tl_lat_lon place, double time) {
    swiss_apparent disc = seen(body, place, time);
    double sidereal_time = swe_sidtime(swiss_julian_day(time)) * TL_TURN / 24 + place.lon;
    double altitude = asin(tl_dot(disc.direction, tl_direction(sidereal_time, place.lat)));
    return (altitude - disc.angular_radius) / TL_DEGREE + 34.0 / 60;
}

/* ---- Solar eclipses ---- */

static tl_local_solar_eclipse swiss_solar_eclipse(tl_lat_lon place, double start) {
    double where[] = {place.lon / TL_DEGREE, place.lat / TL_DEGREE, 0};
    double days[10] = {0};
    double facts[20] = {0};
    int flags = swe_sol_eclipse_when_loc(swiss_julian_day(start), SEFLG_SWIEPH, where, days, facts,
                                         0, (char[AS_MAXCH]){""});
    tl_local_solar_eclipse eclipse = {kind_of(flags)};
    for (int i = 0; i < 4; i++)
        eclipse.contacts[i] = time_or_nan(days[FIRST_CONTACT + i]);
    eclipse.maximum = time_or_nan(days[MAXIMUM]);
    eclipse.obscuration = facts[OBSCURATION];
    return eclipse;
}

/* Returns how far the discs are past an outer or an inner contact, in arcseconds. The radii are
 * those of Swiss Ephemeris's eclipse functions. */
static double overlap(tl_lat_lon place, double time, bool is_inner) {
    swiss_apparent sun = seen(TL_SUN, place, time);
    swiss_apparent moon = seen(TL_MOON, place, time);
    double sun_radius = asin(696000 / (sun.distance_au * TL_AU_KM));
    double moon_radius = asin((is_inner ? 1736.69 : 1738.15) / (moon.distance_au * TL_AU_KM));
    double limit = is_inner ? fabs(sun_radius - moon_radius) : sun_radius + moon_radius;
    return (limit - tl_angle_between(sun.direction, moon.direction)) / TL_ARCSECOND;
}

typedef struct {
    int contacts, grazing_contacts, grazing_over_tolerance;
    double time_s, squares, limb_arcseconds, obscuration;
} solar_errors;

/* Near the edge of the shadow's path, the limbs meet almost at a tangent. A tiny error of position
 * then moves a contact by many seconds, or decides whether it happens at all. Such a contact is
 * only required to lie where Swiss Ephemeris has the limbs touching. */
static void compare_contacts(tl_lat_lon place, const tl_local_solar_eclipse *ours,
                             const tl_local_solar_eclipse *swiss, solar_errors *worst) {
    /* If the Sun is not up at the maximum, Swiss Ephemeris gives the time and the kind of eclipse
     * at sunrise or sunset. */
    double maximum = isnan(ours->maximum) ? swiss->maximum : ours->maximum;
    for (int i = 0; i < 4; i++) {
        bool is_inner = i == 1 || i == 2;
        double depth = overlap(place, maximum, is_inner);
        double error = fabs(ours->contacts[i] - swiss->contacts[i]);
        if (fabs(depth) > 1)
            assert_int_equal(isnan(ours->contacts[i]), depth < 0);
        if (isnan(ours->contacts[i]))
            continue;
        double gap = fabs(overlap(place, ours->contacts[i], is_inner));
        worst->limb_arcseconds = max_or_nan(worst->limb_arcseconds, gap);
        /* The second number is 3% of the Sun's diameter. */
        if (depth < (is_inner ? 1 : 58)) {
            worst->grazing_contacts++;
            worst->grazing_over_tolerance += !(error <= CONTACT_TOLERANCE_S);
            continue;
        }
        worst->contacts++;
        worst->squares += error * error;
        worst->time_s = max_or_nan(worst->time_s, error);
        if (is_inner && height_deg(TL_SUN, place, maximum) > 1)
            assert_int_equal(ours->kind, swiss->kind);
    }
}

/* Returns a place within a degree of the central line of the next central eclipse. */
static tl_lat_lon near_a_central_line(double *start) {
    char message[AS_MAXCH] = "";
    double days[10] = {0};
    double where[20] = {0};
    swe_sol_eclipse_when_glob(swiss_julian_day(*start), SEFLG_SWIEPH,
                              SE_ECL_CENTRAL | SE_ECL_TOTAL | SE_ECL_ANNULAR | SE_ECL_ANNULAR_TOTAL,
                              days, 0, message);
    double day = uniform(days[CENTRAL_LINE_BEGINS], days[CENTRAL_LINE_ENDS]);
    swe_sol_eclipse_where(day, SEFLG_SWIEPH, where, (double[20]){0}, message);
    *start = swiss_unix_seconds(day - 2);
    double lat = tl_clamp(where[1] + uniform(-1, 1), -90, 90);
    return (tl_lat_lon){lat * TL_DEGREE, where[0] * TL_DEGREE};
}

static void solar_contacts_agree_with_swiss_ephemeris(void **state) {
    solar_errors worst = {0};
    for (int i = 0; i < samples() / 2; i++) {
        double start = random_time();
        tl_lat_lon place = i % 2 ? near_a_central_line(&start) : random_place();
        tl_local_solar_eclipse swiss = swiss_solar_eclipse(place, start);
        tl_local_solar_eclipse ours = tl_solar_eclipse_at(place, swiss.maximum);
        compare_contacts(place, &ours, &swiss, &worst);
        if (height_deg(TL_SUN, place, swiss.maximum) > 1)
            worst.obscuration =
                max_or_nan(worst.obscuration, fabs(ours.obscuration - fmin(swiss.obscuration, 1)));
    }
    print_message("%d solar contacts: %.1f s, RMS %.1f s. %d grazing ones, %d of them over 10 s\n",
                  worst.contacts, worst.time_s, sqrt(worst.squares / worst.contacts),
                  worst.grazing_contacts, worst.grazing_over_tolerance);
    print_message("Limbs %.2f″, obscuration %.4f\n", worst.limb_arcseconds, worst.obscuration);
    assert_near(worst.time_s, 0, CONTACT_TOLERANCE_S);
    assert_near(worst.limb_arcseconds, 0, 2);
    assert_near(worst.obscuration, 0, 0.002);
}

static void luxor_gets_the_total_eclipse_of_2027(void **state) {
    const double contacts[] = {utc(2027, 8, 2, 8, 40, 18), utc(2027, 8, 2, 10, 2, 8),
                               utc(2027, 8, 2, 10, 8, 29), utc(2027, 8, 2, 11, 26, 35)};
    tl_local_solar_eclipse eclipse = tl_next_visible_solar_eclipse(luxor, tl_new_year(2027));
    assert_int_equal(eclipse.kind, TL_TOTAL_ECLIPSE);
    assert_int_equal(eclipse.visible_kind, TL_TOTAL_ECLIPSE);
    assert_true(eclipse.best_time == eclipse.maximum && eclipse.obscuration == 1);
    for (int i = 0; i < 4; i++)
        assert_near(eclipse.contacts[i], contacts[i], 3);

    /* The eclipse is in progress from the first contact to the last, with exactly the same times.
     */
    for (int i = 0; i < 4; i++)
        assert_memory_equal(tl_solar_eclipse_at(luxor, eclipse.contacts[i]).contacts,
                            eclipse.contacts, sizeof eclipse.contacts);
    const double outside[] = {contacts[0] - 5, contacts[3] + 5, utc(2027, 8, 17, 7, 0, 0), 0};
    for (int i = 0; i < TL_COUNT(outside); i++) {
        tl_local_solar_eclipse none = tl_solar_eclipse_at(luxor, outside[i]);
        assert_true(none.kind == TL_NO_ECLIPSE && none.obscuration == 0 && isnan(none.contacts[0]));
    }
}

static void the_obscuration_follows_swiss_ephemeris(void **state) {
    for (int minutes = 0; minutes < 200; minutes += 5) {
        double time = utc(2027, 8, 2, 8, 25 + minutes, 0);
        double facts[20] = {0};
        int flags = swe_sol_eclipse_how(swiss_julian_day(time), SEFLG_SWIEPH,
                                        (double[]){32.642, 25.699, 0}, facts, (char[AS_MAXCH]){""});
        tl_viewpoint viewpoint = tl_viewpoint_at(time, &luxor);
        tl_apparent sun = tl_apparent_body(&viewpoint, TL_SUN);
        tl_apparent moon = tl_apparent_body(&viewpoint, TL_MOON);
        assert_near(tl_obscuration(&sun, &moon), flags ? fmin(facts[OBSCURATION], 1) : 0, 0.002);
    }
}

/* The Sun sets in Rome before the maximum of this eclipse, and in Cairo before it begins. */
static void an_eclipse_at_sunset_is_best_seen_before_its_maximum(void **state) {
    tl_lat_lon rome = {41.9 * TL_DEGREE, 12.5 * TL_DEGREE};
    tl_local_solar_eclipse eclipse = tl_next_visible_solar_eclipse(rome, tl_new_year(2026));
    assert_in_range(eclipse.best_time, utc(2026, 8, 12, 18, 5, 0), utc(2026, 8, 12, 18, 15, 0));
    assert_true(eclipse.best_time < eclipse.maximum);
    assert_near(height_deg(TL_SUN, rome, eclipse.best_time), 0, 0.001);

    /* The umbra's cone reaches this place in the Mediterranean only after sunset. */
    tl_lat_lon at_sea = {37.7 * TL_DEGREE, 8.5 * TL_DEGREE};
    eclipse = tl_solar_eclipse_at(at_sea, utc(2026, 8, 12, 18, 30, 0));
    assert_int_equal(eclipse.kind, TL_TOTAL_ECLIPSE);
    assert_int_equal(eclipse.visible_kind, TL_PARTIAL_ECLIPSE);

    tl_lat_lon cairo = {30.04 * TL_DEGREE, 31.24 * TL_DEGREE};
    eclipse = tl_solar_eclipse_at(cairo, utc(2026, 8, 12, 18, 30, 0));
    assert_int_equal(eclipse.kind, TL_PARTIAL_ECLIPSE);
    assert_true(eclipse.visible_kind == TL_NO_ECLIPSE && isnan(eclipse.best_time));
}

/* ---- Lunar eclipses ---- */

static tl_local_lunar_eclipse swiss_lunar_eclipse(double start) {
    const int contact_indices[] = {6, 2, 4, 5, 3, 7};
    char message[AS_MAXCH] = "";
    double days[10] = {0};
    double facts[20] = {0};
    int flags = swe_lun_eclipse_when(swiss_julian_day(start), SEFLG_SWIEPH, 0, days, 0, message);
    swe_lun_eclipse_how(days[MAXIMUM], SEFLG_SWIEPH, NULL, facts, message);
    tl_local_lunar_eclipse eclipse = {kind_of(flags), time_or_nan(days[MAXIMUM])};
    for (int i = 0; i < 6; i++)
        eclipse.contacts[i] = time_or_nan(days[contact_indices[i]]);
    eclipse.umbral_magnitude = facts[MAGNITUDE];
    return eclipse;
}

static void every_lunar_eclipse_of_two_centuries_agrees_with_swiss_ephemeris(void **state) {
    int count = 0;
    double contact = 0;
    double magnitude = 0;
    tl_local_lunar_eclipse swiss = swiss_lunar_eclipse(tl_new_year(1900));
    for (; swiss.maximum < tl_new_year(2101); count++) {
        tl_local_lunar_eclipse ours = tl_lunar_eclipse_at(random_place(), swiss.maximum);
        assert_int_equal(ours.kind, swiss.kind);
        for (int i = 0; i < 6; i++)
            if (!isnan(ours.contacts[i]) || !isnan(swiss.contacts[i]))
                contact = max_or_nan(contact, fabs(ours.contacts[i] - swiss.contacts[i]));
        if (ours.kind != TL_PENUMBRAL_ECLIPSE)
            magnitude = max_or_nan(magnitude, fabs(ours.umbral_magnitude - swiss.umbral_magnitude));
        assert_int_equal(tl_lunar_eclipse_at(luxor, ours.contacts[0]).kind, swiss.kind);
        assert_int_equal(tl_lunar_eclipse_at(luxor, ours.contacts[5] + 1).kind, TL_NO_ECLIPSE);
        swiss = swiss_lunar_eclipse(swiss.maximum + 20 * TL_DAY_S);
    }
    print_message("%d lunar eclipses: contacts %.1f s, magnitude %.4f\n", count, contact,
                  magnitude);
    assert_near(contact, 0, CONTACT_TOLERANCE_S);
    assert_near(magnitude, 0, 0.001);
}

/* ---- The next visible eclipse ---- */

static bool is_well_up_during(tl_sky_body body, tl_lat_lon place, double begin, double end) {
    for (int i = 0; i <= 8; i++)
        if (height_deg(body, place, begin + (end - begin) * i / 8) > 0.1)
            return true;
    return false;
}

/* The body is up at the maximum, or it is on the horizon at the best time. */
static void check_best_time(tl_sky_body body, tl_lat_lon place, double best_time, double maximum) {
    if (best_time == maximum) {
        assert_true(height_deg(body, place, best_time) > -0.001);
    } else {
        assert_near(height_deg(body, place, best_time), 0, 0.001);
        assert_true(height_deg(body, place, maximum) < 0.001);
    }
}

static void no_visible_solar_eclipse_is_skipped(void **state) {
    for (int i = 0; i < samples() / 8; i++) {
        tl_lat_lon place = random_place();
        double start = random_time();
        tl_local_solar_eclipse ours = tl_next_visible_solar_eclipse(place, start);
        check_best_time(TL_SUN, place, ours.best_time, ours.maximum);
        assert_true(overlap(place, ours.best_time, false) > -1);
        tl_local_solar_eclipse swiss = swiss_solar_eclipse(place, start);
        while (swiss.maximum < ours.maximum - TL_DAY_S) {
            assert_false(is_well_up_during(TL_SUN, place, swiss.contacts[0], swiss.contacts[3]));
            swiss = swiss_solar_eclipse(place, swiss.maximum + TL_DAY_S);
        }
        assert_true(tl_next_visible_solar_eclipse(place, ours.best_time - 3).maximum ==
                    ours.maximum);
        assert_true(tl_next_visible_solar_eclipse(place, ours.best_time).maximum > ours.maximum);
    }
}

static void no_visible_lunar_eclipse_is_skipped(void **state) {
    for (int i = 0; i < samples() / 8; i++) {
        tl_lat_lon place = random_place();
        double start = random_time();
        tl_local_lunar_eclipse ours = tl_next_visible_lunar_eclipse(place, start);
        check_best_time(TL_MOON, place, ours.best_time, ours.maximum);
        tl_local_lunar_eclipse swiss = swiss_lunar_eclipse(start);
        while (swiss.maximum < ours.maximum - TL_DAY_S) {
            assert_false(is_well_up_during(TL_MOON, place, swiss.contacts[0], swiss.contacts[5]));
            swiss = swiss_lunar_eclipse(swiss.maximum + TL_DAY_S);
        }
        assert_true(tl_next_visible_lunar_eclipse(place, ours.best_time).maximum > ours.maximum);
    }
}

static void the_searches_keep_to_the_supported_years(void **state) {
    assert_int_equal(tl_next_visible_solar_eclipse(luxor, TL_LAST_UNIX).kind, TL_NO_ECLIPSE);
    assert_int_equal(tl_next_visible_lunar_eclipse(luxor, INFINITY).kind, TL_NO_ECLIPSE);
    tl_local_solar_eclipse first = tl_next_visible_solar_eclipse(luxor, -INFINITY);
    assert_near(first.maximum, swiss_solar_eclipse(luxor, TL_FIRST_UNIX).maximum, 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solar_contacts_agree_with_swiss_ephemeris),
        cmocka_unit_test(luxor_gets_the_total_eclipse_of_2027),
        cmocka_unit_test(the_obscuration_follows_swiss_ephemeris),
        cmocka_unit_test(an_eclipse_at_sunset_is_best_seen_before_its_maximum),
        cmocka_unit_test(every_lunar_eclipse_of_two_centuries_agrees_with_swiss_ephemeris),
        cmocka_unit_test(no_visible_solar_eclipse_is_skipped),
        cmocka_unit_test(no_visible_lunar_eclipse_is_skipped),
        cmocka_unit_test(the_searches_keep_to_the_supported_years),
    };
    return cmocka_run_group_tests(tests, open_swiss, NULL);
}
