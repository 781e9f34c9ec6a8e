/* Tests the places and the appearance of the Sun, the Moon and the planets against Swiss Ephemeris,
 * ERFA and published examples. EPHEMERIS_SAMPLES in the environment makes the sweeps longer. */
#include "support.h"

#include "base/macros.h"
#include "erfa_reference.h"
#include "sim/calendar.h"
#include "sim/ephemeris.h"
#include "sim/planets.h"
#include "swiss_reference.h"

#include <erfa.h>
#include <swephexp.h>

static double midnight(int year, int month, int day) {
    return tl_unix_from_date((tl_date){year, month, day});
}

static tl_lat_lon any_place(void) {
    return (tl_lat_lon){asin(uniform(-1, 1)), uniform(-TL_PI, TL_PI)};
}

static tl_apparent geocentric(double time, tl_sky_body body) {
    tl_viewpoint viewpoint = tl_viewpoint_at(time, NULL);
    return tl_apparent_body(&viewpoint, body);
}

/* ---- Against Swiss Ephemeris ---- */

/* The largest differences for one body. Those of distance and size are fractions. */
typedef struct {
    double arcseconds, distance, phase_deg, illuminated_fraction, size, magnitude;
} differences;

static void note(double *worst, double error) {
    *worst = max_or_nan(*worst, fabs(error));
}

static void compare(differences *worst, double time, const tl_lat_lon *place, tl_sky_body body) {
    tl_viewpoint viewpoint = tl_viewpoint_at(time, place);
    tl_apparent found = tl_apparent_body(&viewpoint, body);
    swiss_apparent expected = swiss_apparent_body(time, erfa_tt_minus_utc(time), place, body);
    note(&worst->arcseconds, tl_angle_between(found.direction, expected.direction) / TL_ARCSECOND);
    note(&worst->distance, found.distance_au / expected.distance_au - 1);
    note(&worst->phase_deg, (found.phase_angle - expected.phase_angle) / TL_DEGREE);
    note(&worst->magnitude, found.magnitude - expected.magnitude);
    if (body != TL_SUN)
        note(&worst->illuminated_fraction,
             found.illuminated_fraction - expected.illuminated_fraction);
    /* Swiss Ephemeris gives the size of a sphere with the body's volume. */
    double mean_radius = found.angular_radius * cbrt(1 - tl_sky_bodies[body].flattening);
    note(&worst->size, mean_radius / expected.angular_radius - 1);
}

/* Swiss Ephemeris takes the Sun as −26.86 and not −26.74. It also simplifies the effects of the
 * tilts of Saturn and Uranus. */
static double magnitude_limit(tl_sky_body body) {
    return body == TL_SUN ? 0.121 : body == TL_SATURN || body == TL_URANUS ? 0.06 : 0.01;
}

static void check(const differences *worst, tl_sky_body body, double limit_arcseconds) {
    print_message("%-8s %.2f″, distance %.1e, phase %.4f°, fraction %.1e, size %.1e, mag %.3f\n",
                  tl_sky_bodies[body].label, worst->arcseconds, worst->distance, worst->phase_deg,
                  worst->illuminated_fraction, worst->size, worst->magnitude);
    assert_near(worst->arcseconds, 0, limit_arcseconds);
    assert_near(worst->distance, 0, 4e-5);
    assert_near(worst->phase_deg, 0, 0.02);
    assert_near(worst->illuminated_fraction, 0, 1.5e-4);
    assert_near(worst->size, 0, 3e-4);
    assert_near(worst->magnitude, 0, magnitude_limit(body));
}

/* Every second sample is geocentric. */
static void sweep(int first_year, int last_year, double limit_arcseconds) {
    int samples = count_from_environment("EPHEMERIS_SAMPLES", 300);
    for (tl_sky_body body = 0; body < TL_SKY_BODY_COUNT; body++) {
        differences worst = {0};
        for (int i = 0; i < samples; i++) {
            double time = uniform(tl_new_year(first_year), tl_new_year(last_year + 1));
            tl_lat_lon place = any_place();
            compare(&worst, time, i % 2 ? &place : NULL, body);
        }
        check(&worst, body, limit_arcseconds);
    }
}

static void every_body_is_within_3_arcseconds_from_1900_to_2100(void **state) {
    sweep(1900, 2100, 3);
}

static void every_body_is_within_12_arcseconds_from_1600_to_2400(void **state) {
    sweep(1600, 2400, 12);
}

/* Errors look largest when a planet is nearest. Each round starts from a mean time of that, and
 * covers the weeks by which the true time can differ. */
static void venus_and_mars_are_as_accurate_at_their_nearest(void **state) {
    const struct {
        tl_sky_body body;
        tl_date first;
        double synodic_days;
    } planets[] = {{TL_VENUS, {1900, 7, 8}, 583.921}, {TL_MARS, {1901, 2, 1}, 779.936}};
    for (int i = 0; i < TL_COUNT(planets); i++) {
        differences worst = {0};
        for (int round = 0; round * planets[i].synodic_days < 200 * 365; round++) {
            double days = round * planets[i].synodic_days;
            for (int off = -30; off <= 30; off += 15) {
                double time = tl_unix_from_date(planets[i].first) + (days + off) * TL_DAY_S;
                compare(&worst, time, NULL, planets[i].body);
            }
        }
        check(&worst, planets[i].body, 3);
    }
}

/* Venus passed behind the Sun on 2016-06-06, and in front of it on 2012-06-06. */
static void the_suns_deflection_of_light_stays_finite(void **state) {
    differences worst = {0};
    for (int hour = 0; hour < 48; hour++) {
        compare(&worst, midnight(2016, 6, 6) + 3600.0 * hour, NULL, TL_VENUS);
        compare(&worst, midnight(2012, 6, 5) + 3600.0 * hour, NULL, TL_VENUS);
    }
    check(&worst, TL_VENUS, 1.5);
}

static void heliocentric_positions_and_velocities_are_jpls(void **state) {
    const int numbers[TL_PLANET_COUNT] = {SE_MERCURY, SE_VENUS,  SE_EARTH,  SE_MARS,
                                          SE_JUPITER, SE_SATURN, SE_URANUS, SE_NEPTUNE};
    const int flags =
        SEFLG_SWIEPH | SEFLG_HELCTR | SEFLG_TRUEPOS | SEFLG_J2000 | SEFLG_XYZ | SEFLG_SPEED;
    swiss_open();
    for (int i = 0; i < 100 * TL_PLANET_COUNT; i++) {
        tl_planet planet = (tl_planet)(i % TL_PLANET_COUNT);
        double time = uniform(tl_new_year(1900), tl_new_year(2101));
        double day = swiss_julian_day(time + erfa_tt_minus_utc(time));
        double x[6];
        char message[AS_MAXCH] = "";
        swiss_require_files(swe_calc(day, numbers[planet], flags, x, message), message);
        tl_vec3 position = {x[1], x[2], x[0]};
        tl_vec3 velocity = {x[4], x[5], x[3]};
        tl_vec3 position_error = tl_sub(tl_heliocentric_au(planet, time), position);
        tl_vec3 velocity_error =
            tl_sub(tl_heliocentric_motion(planet, time).velocity_au_day, velocity);
        assert_near(tl_length(position_error) / tl_length(position), 0, 3 * TL_ARCSECOND);
        assert_near(tl_length(velocity_error) / tl_length(velocity), 0, 1e-3);
    }
}

/* ---- The observer ---- */

static void the_horizon_gives_erfas_altitude_and_azimuth(void **state) {
    for (int i = 0; i < 100; i++) {
        double time = uniform(TL_FIRST_UNIX, TL_LAST_UNIX);
        tl_lat_lon place = i < 2 ? (tl_lat_lon){(i - 0.5) * TL_PI, 1} : any_place();
        tl_viewpoint viewpoint = tl_viewpoint_at(time, &place);
        assert_near(tl_wrap_angle(viewpoint.sidereal_time - erfa_sidereal_time(time) - place.lon),
                    0, 0.5 * TL_ARCSECOND);

        double azimuth = 0;
        double altitude = erfa_sun_altitude(time, place, &azimuth);
        tl_vec3 expected = {cos(altitude) * sin(azimuth), sin(altitude),
                            -cos(altitude) * cos(azimuth)};
        tl_vec3 found = tl_transform_direction(&viewpoint.horizon_from_equator,
                                               tl_apparent_body(&viewpoint, TL_SUN).direction);
        assert_near(tl_angle_between(found, expected), 0, 2 * TL_ARCSECOND);
    }
}

static void each_body_is_lit_from_the_suns_side(void **state) {
    for (int i = 0; i < 200; i++) {
        double time = uniform(TL_FIRST_UNIX, TL_LAST_UNIX);
        tl_sky_body body = (tl_sky_body)(TL_MOON + i % (TL_SKY_BODY_COUNT - 1));
        swiss_apparent sun = swiss_apparent_body(time, erfa_tt_minus_utc(time), NULL, TL_SUN);
        swiss_apparent lit = swiss_apparent_body(time, erfa_tt_minus_utc(time), NULL, body);
        tl_vec3 expected = tl_sub(tl_times(sun.direction, sun.distance_au),
                                  tl_times(lit.direction, lit.distance_au));
        /* For the Moon this is exact, which places the Earth's shadow on it. */
        double limit = body == TL_MOON ? 2 * TL_ARCSECOND : 0.03 * TL_DEGREE;
        assert_near(tl_angle_between(geocentric(time, body).to_sun, expected), 0, limit);
    }
}

/* ---- Rings and orientation ---- */

/* The values are from the saturnring module of astronomia 4.3.0, for 1 January. */
static void the_rings_are_tilted_as_astronomia_says(void **state) {
    const struct {
        int year;
        double tilt_deg;
    } rows[] = {{1900, 26.657}, {1944, -26.672}, {2017, 26.778}, {2032, -26.517}, {2100, 13.324}};
    for (int i = 0; i < TL_COUNT(rows); i++) {
        double tilt = geocentric(tl_new_year(rows[i].year), TL_SATURN).ring_tilt;
        assert_near(tilt / TL_DEGREE, rows[i].tilt_deg, 0.04);
    }
    assert_near(geocentric(0, TL_URANUS).ring_tilt, 0, 0);
}

static void the_rings_were_edge_on_when_observers_saw_it(void **state) {
    const tl_date crossings[] = {{1995, 5, 22}, {1995, 8, 10}, {2009, 9, 4}, {2025, 3, 23}};
    for (int i = 0; i < TL_COUNT(crossings); i++) {
        double noon = tl_unix_from_date(crossings[i]) + TL_DAY_S / 2;
        double before = geocentric(noon - TL_DAY_S, TL_SATURN).ring_tilt;
        double after = geocentric(noon + TL_DAY_S, TL_SATURN).ring_tilt;
        assert_true(before * after < 0);
    }
}

/* The rows are the worked examples of Meeus's Astronomical Algorithms, as astronomia 4.3.0 computes
 * them. They give the place on the body that faces the Earth, with east positive, and the position
 * angle of its north pole. Meeus has other prime meridians for Jupiter and Saturn, and an older
 * rotation for the Sun and Mars. */
static void bodies_face_the_earth_as_meeus_says(void **state) {
    const struct {
        tl_sky_body body;
        tl_date date;
        double lat, lon, pole_angle;
    } rows[] = {
        {TL_SUN, {1992, 10, 13}, 5.988, 238.632, 26.273},
        {TL_MOON, {1992, 4, 12}, 4.200, -1.231, 15.084},
        {TL_MARS, {1992, 11, 9}, 12.437, -111.554, 347.643},
        {TL_JUPITER, {1992, 12, 16}, -2.485, NAN, 24.801},
        {TL_SATURN, {1992, 12, 16}, 16.442, NAN, 6.741},
    };
    for (int i = 0; i < TL_COUNT(rows); i++) {
        tl_viewpoint viewpoint = tl_viewpoint_at(tl_unix_from_date(rows[i].date), NULL);
        tl_vec3 direction = tl_apparent_body(&viewpoint, rows[i].body).direction;
        tl_mat4 from_body = tl_equator_from_body(&viewpoint, rows[i].body);
        tl_mat4 to_body = tl_inverse_rotation(from_body);
        tl_lat_lon facing =
            tl_globe_place(tl_transform_direction(&to_body, tl_times(direction, -1)));
        tl_vec3 pole = tl_column(&from_body, 1);
        double pole_angle = eraPap((double[3]){direction.z, direction.x, direction.y},
                                   (double[3]){pole.z, pole.x, pole.y});
        assert_near(facing.lat / TL_DEGREE, rows[i].lat, 0.05);
        assert_near(tl_wrap_degrees(pole_angle / TL_DEGREE - rows[i].pole_angle), 0, 0.05);
        if (!isnan(rows[i].lon))
            assert_near(tl_wrap_degrees(facing.lon / TL_DEGREE - rows[i].lon), 0, 0.2);
    }
}

/* The rows are from RotationAxis() of Astronomy Engine 2.1.19, for the light that arrived at
 * 2027-02-19 00:00 UTC: the pole's right ascension and declination, and the prime meridian's angle.
 */
static void bodies_rotate_as_the_iau_defines(void **state) {
    const double rows[TL_SKY_BODY_COUNT][3] = {
        [TL_SUN] = {286.130, 63.870, 258.603},     [TL_MOON] = {272.596, 67.700, 300.258},
        [TL_MERCURY] = {281.001, 61.414, 325.300}, [TL_VENUS] = {272.760, 67.160, 239.102},
        [TL_MARS] = {317.652, 52.870, 90.530},     [TL_JUPITER] = {268.058, 64.497, 310.693},
        [TL_SATURN] = {40.579, 83.536, 165.208},   [TL_URANUS] = {257.311, -15.175, 72.347},
        [TL_NEPTUNE] = {299.506, 42.961, 200.110},
    };
    tl_viewpoint viewpoint = tl_viewpoint_at(midnight(2027, 2, 19), NULL);
    tl_mat4 to_j2000 = tl_inverse_rotation(viewpoint.equator_from_j2000);
    for (tl_sky_body body = 0; body < TL_SKY_BODY_COUNT; body++) {
        tl_vec3 pole = tl_direction(rows[body][0] * TL_DEGREE, rows[body][1] * TL_DEGREE);
        tl_vec3 node = tl_normalize(tl_cross((tl_vec3){0, 1, 0}, pole));
        double spin = rows[body][2] * TL_DEGREE;
        tl_vec3 meridian =
            tl_add(tl_times(node, cos(spin)), tl_times(tl_cross(pole, node), sin(spin)));

        tl_mat4 found = tl_mul(to_j2000, tl_equator_from_body(&viewpoint, body));
        tl_vec3 found_meridian = tl_transform_direction(&found, tl_globe_point((tl_lat_lon){0, 0}));
        double limit = (body == TL_MOON ? 0.05 : 0.02) * TL_DEGREE;
        assert_near(tl_angle_between(tl_column(&found, 1), pole), 0, limit);
        assert_near(tl_angle_between(found_meridian, meridian), 0, limit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_body_is_within_3_arcseconds_from_1900_to_2100),
        cmocka_unit_test(every_body_is_within_12_arcseconds_from_1600_to_2400),
        cmocka_unit_test(venus_and_mars_are_as_accurate_at_their_nearest),
        cmocka_unit_test(the_suns_deflection_of_light_stays_finite),
        cmocka_unit_test(heliocentric_positions_and_velocities_are_jpls),
        cmocka_unit_test(the_horizon_gives_erfas_altitude_and_azimuth),
        cmocka_unit_test(each_body_is_lit_from_the_suns_side),
        cmocka_unit_test(the_rings_are_tilted_as_astronomia_says),
        cmocka_unit_test(the_rings_were_edge_on_when_observers_saw_it),
        cmocka_unit_test(bodies_face_the_earth_as_meeus_says),
        cmocka_unit_test(bodies_rotate_as_the_iau_defines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
