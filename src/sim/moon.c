/* Computes the Moon's position from trigonometric series, and its orientation from
 * Cassini's laws. */
#include "sim/moon.h"

#include "base/macros.h"
#include "base/phasor.h"
#include "sim/moon_series.h"
#include "sim/timescale.h"

#include <stdbool.h>

/* The time that light takes from the Moon to the Earth, at their mean distance. No further
 * correction for aberration is needed, because the Moon and the Earth move around the Sun
 * together. */
#define LIGHT_TIME_S 1.283

/* tl_rough_moon_at() sums only this many solar terms of each series, and no other terms. */
enum { ROUGH_TERMS = 8 };

static double mean_angle(int argument, double centuries) {
    return tl_time_polynomial(mean_arguments[argument], centuries);
}

/* The series of one coordinate. */
typedef struct {
    const solar_term *solar;
    const other_term *others;
    int solar_count, other_count;
    double lead; /* added to each solar term's angle; a quarter turn makes the sines cosines */
} moon_series;

#define SERIES(solar, others, lead)                                                                \
    { solar, others, TL_COUNT(solar), TL_COUNT(others), lead }

static const moon_series longitude_series = SERIES(solar_longitude, other_longitude, 0);
static const moon_series latitude_series = SERIES(solar_latitude, other_latitude, 0);
static const moon_series distance_series = SERIES(solar_distance, other_distance, TL_PI / 2);

/* Returns arcseconds or kilometres. `angles` holds the mean angles at the time `t`. */
static double sum_series(const moon_series *series, const double angles[ARGUMENTS], double t,
                         bool rough) {
    double hundredths = 0;
    for (int i = 0; i < (rough ? ROUGH_TERMS : series->solar_count); i++) {
        const int8_t *multiples = series->solar[i].multiples;
        double angle = multiples[ELONGATION] * angles[ELONGATION] +
                       multiples[SUN_ANOMALY] * angles[SUN_ANOMALY] +
                       multiples[ANOMALY] * angles[ANOMALY] +
                       multiples[FROM_NODE] * angles[FROM_NODE];
        hundredths += series->solar[i].amplitude * coarse_phasor_of(angle + series->lead).sin;
    }
    const double powers[] = {1, t, t * t};
    for (int i = 0; i < (rough ? 0 : series->other_count); i++) {
        const other_term *term = &series->others[i];
        double angle = term->phase_milliradians * 1e-3 + term->rate * t;
        hundredths += term->amplitude * powers[term->power] * coarse_phasor_of(angle).sin;
    }
    return hundredths / 100;
}

static tl_moon moon_at(double unix_seconds, tl_sun sun, bool rough) {
    double t = tl_centuries_tt(unix_seconds - LIGHT_TIME_S);
    double angles[ARGUMENTS];
    for (int i = 0; i < ARGUMENTS; i++)
        angles[i] = mean_angle(i, t);
    double ahead = sum_series(&longitude_series, angles, t, rough) * TL_ARCSECOND;
    double longitude = tl_mod(angles[LONGITUDE] + ahead + sun.nutation_longitude, TL_TURN);
    double latitude = sum_series(&latitude_series, angles, t, rough) * TL_ARCSECOND;
    double distance_km = sum_series(&distance_series, angles, t, rough);

    tl_mat4 equator_from_ecliptic = tl_rotation_z(sun.obliquity);
    tl_vec3 to_moon =
        tl_transform_direction(&equator_from_ecliptic, tl_direction(longitude, latitude));
    tl_vec3 to_sun = tl_direction(sun.right_ascension, sun.declination);
    return (tl_moon){
        .position_km = tl_times(to_moon, distance_km),
        .sun_position_km = tl_times(to_sun, sun.distance_au * TL_AU_KM),
        .ecliptic_longitude = longitude,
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
