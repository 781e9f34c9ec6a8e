/* Computes the Moon's position from trigonometric series, and its orientation from
 * Cassini's laws. */
#include "sim/moon.h"

#include "base/macros.h"
#include "sim/moon_series.h"
#include "sim/timescale.h"

#include <stdbool.h>
#include <stdlib.h>

#define MICRODEGREE (1e-6 * TL_DEGREE)

/* The time that light takes from the Moon to the Earth, at their mean distance. No further
 * correction for aberration is needed, because the Moon and the Earth move around the Sun
 * together. */
#define LIGHT_TIME_S 1.283

/* tl_rough_moon_at() sums only this many terms of each series. The largest terms come first. */
enum { ROUGH_TERMS = 8 };

/* Returns one of the mean angles, in radians. Whole revolutions are removed, because the sine of a
 * small angle is faster to compute. */
static double mean_angle(int argument, double centuries) {
    double turns = tl_time_polynomial(mean_arguments[argument], centuries) / 360;
    return (turns - floor(turns)) * TL_TURN;
}

typedef struct {
    double angles[ARGUMENTS];
    double eccentricity_powers[3];
} mean_orbit;

static mean_orbit mean_orbit_at(double centuries) {
    double eccentricity = tl_time_polynomial(earth_eccentricity, centuries);
    mean_orbit orbit = {.eccentricity_powers = {1, eccentricity, eccentricity * eccentricity}};
    for (int i = 0; i < ARGUMENTS; i++)
        orbit.angles[i] = mean_angle(i, centuries);
    return orbit;
}

static double sum_series(const moon_term *terms, int count, double (*wave)(double),
                         const mean_orbit *orbit) {
    double sum = 0;
    for (const moon_term *term = terms; term < terms + count; term++) {
        double angle = 0;
        for (int i = 0; i < ARGUMENTS; i++)
            angle += term->multiples[i] * orbit->angles[i];
        double scale = orbit->eccentricity_powers[abs(term->multiples[SUN_ANOMALY])];
        sum += term->amplitude * scale * wave(angle);
    }
    return sum;
}

#define SERIES(terms, wave, orbit, rough)                                                          \
    sum_series(terms, (rough) ? ROUGH_TERMS : TL_COUNT(terms), wave, orbit)

static tl_moon moon_at(double unix_seconds, tl_sun sun, bool rough) {
    mean_orbit orbit = mean_orbit_at(tl_centuries_tt(unix_seconds - LIGHT_TIME_S));
    double ahead = SERIES(moon_longitude, sin, &orbit, rough) * MICRODEGREE;
    double longitude = orbit.angles[LONGITUDE] + ahead + sun.nutation_longitude;
    double latitude = SERIES(moon_latitude, sin, &orbit, rough) * MICRODEGREE;
    double distance_km = SERIES(moon_distance, cos, &orbit, rough) / 1000;

    tl_mat4 equator_from_ecliptic = tl_rotation_z(sun.obliquity);
    tl_vec3 to_moon =
        tl_transform_direction(&equator_from_ecliptic, tl_direction(longitude, latitude));
    tl_vec3 to_sun = tl_direction(sun.right_ascension, sun.declination);
    return (tl_moon){
        .position_km = tl_times(to_moon, distance_km),
        .sun_position_km = tl_times(to_sun, sun.distance_au * TL_AU_KM),
        .ecliptic_longitude = tl_mod(longitude, TL_TURN),
        .ecliptic_latitude = latitude,
        .distance_km = distance_km,
        .sun = sun,
    };
}

tl_moon tl_moon_at(double unix_seconds) {
    return moon_at(unix_seconds, tl_sun_at(unix_seconds), false);
}

tl_moon tl_moon_with_sun(double unix_seconds, const tl_sun *sun) {
    return moon_at(unix_seconds, *sun, false);
}

tl_moon tl_rough_moon_at(double unix_seconds) {
    return moon_at(unix_seconds, tl_rough_sun_at(unix_seconds), true);
}

tl_lat_lon tl_sublunar_point(const tl_moon *moon) {
    return tl_place_beneath(moon->position_km, moon->sun.sidereal_time);
}

double tl_moon_illuminated_fraction(const tl_moon *moon) {
    tl_vec3 sunlight = tl_sub(moon->position_km, moon->sun_position_km);
    return (1 + cos(tl_angle_between(sunlight, moon->position_km))) / 2;
}

/* The Moon's orientation follows Cassini's laws. The Moon rotates at a constant rate, once per
 * orbit. Its equator is inclined to the ecliptic at a fixed angle. The descending node of its
 * equator coincides with the ascending node of its orbit. */
tl_mat4 tl_equator_from_moon(double unix_seconds, const tl_moon *moon) {
    const double tilt = 1.5424 * TL_DEGREE;
    double t = tl_centuries_tt(unix_seconds - LIGHT_TIME_S);
    double from_node = mean_angle(FROM_NODE, t);
    double node = mean_angle(LONGITUDE, t) - from_node + moon->sun.nutation_longitude;
    tl_mat4 tilted = tl_mul(tl_rotation_z(-tilt), tl_rotation_y(from_node));
    return tl_mul(tl_rotation_z(moon->sun.obliquity), tl_mul(tl_rotation_y(node), tilted));
}
