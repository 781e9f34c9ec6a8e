/* Computes the Sun's position, precession, nutation, sidereal time, and the equinoxes and
 * solstices. */
#include "sim/sun.h"

#include "base/macros.h"
#include "sim/calendar.h"
#include "sim/sun_series.h"
#include "sim/timescale.h"

#include <stdbool.h>

/* tl_rough_sun_at() sums only the polynomial part of each series and this many of its largest
 * periodic terms. */
enum { ROUGH_TERMS = 4 };

static double sum_series(const series_term *terms, int count, double centuries, bool rough) {
    double square = centuries * centuries;
    const double powers[] = {1, centuries, square, square * centuries, square * square};
    double sum = 0;
    int waves_left = rough ? ROUGH_TERMS : count;
    for (int i = 0; i < count && waves_left > 0; i++) {
        const series_term *term = &terms[i];
        sum += term->amplitude * powers[term->power] * cos(term->phase + term->rate * centuries);
        waves_left -= term->rate != 0;
    }
    return sum;
}

#define SERIES(terms, centuries, rough) sum_series(terms, TL_COUNT(terms), centuries, rough)

/* The polynomials below are from Capitaine, Wallace and Chapront (2003), adopted as IAU 2006. Terms
 * that stay below 0.01″ for four centuries are omitted. */
static double arcseconds(const double coefficients[5], double centuries) {
    return tl_time_polynomial(coefficients, centuries) * TL_ARCSECOND;
}

static double mean_obliquity(double centuries) {
    return arcseconds((double[5]){84381.406, -46.836769, -0.0001831, 0.0020034}, centuries);
}

/* Returns the Earth rotation angle (IAU 2000) plus the precession of the equinox along
 * the equator. */
static double mean_sidereal_time(double unix_seconds, double centuries) {
    double seconds = unix_seconds - TL_J2000_UNIX;
    double turns_gained = 0.7790572732640 + 0.00273781191135448 * seconds / TL_DAY_S;
    return tl_phase(seconds, TL_DAY_S) + tl_phase(turns_gained, 1) +
           arcseconds((double[5]){0.014506, 4612.156534, 1.3915817, -4.4e-7, -2.9956e-5},
                      centuries);
}

static tl_sun sun_at(double unix_seconds, bool rough) {
    double t = tl_centuries_tt(unix_seconds);
    tl_sun sun = {
        .distance_au = SERIES(sun_distance, t, rough),
        .obliquity = mean_obliquity(t) + SERIES(nutation_in_obliquity, t, rough) * TL_ARCSECOND,
        .nutation_longitude = SERIES(nutation_in_longitude, t, rough) * TL_ARCSECOND,
    };
    double longitude = SERIES(sun_longitude, t, rough) * TL_ARCSECOND + sun.nutation_longitude;
    double latitude = rough ? 0 : SERIES(sun_latitude, t, rough) * TL_ARCSECOND;
    sun.ecliptic_longitude = tl_mod(longitude, TL_TURN);

    tl_mat4 equator_from_ecliptic = tl_rotation_z(sun.obliquity);
    tl_vec3 direction = tl_transform_direction(&equator_from_ecliptic,
                                               tl_direction(sun.ecliptic_longitude, latitude));
    sun.right_ascension = tl_mod(atan2(direction.x, direction.z), TL_TURN);
    sun.declination = asin(direction.y);

    double equation_of_equinoxes = sun.nutation_longitude * cos(sun.obliquity);
    sun.sidereal_time =
        tl_mod(mean_sidereal_time(unix_seconds, t) + equation_of_equinoxes, TL_TURN);
    return sun;
}

tl_sun tl_sun_at(double unix_seconds) {
    return sun_at(unix_seconds, false);
}

tl_sun tl_rough_sun_at(double unix_seconds) {
    return sun_at(unix_seconds, true);
}

tl_lat_lon tl_subsolar_point(const tl_sun *sun) {
    return (tl_lat_lon){sun->declination, tl_wrap_angle(sun->right_ascension - sun->sidereal_time)};
}

/* The matrix is a product of four rotations, by the Fukushima-Williams angles. The first turns
 * along the J2000 equator to where it crosses the ecliptic of date. The second tilts into the
 * ecliptic. The third turns along the ecliptic to the equinox of date. The fourth tilts into the
 * equator of date. */
tl_mat4 tl_equator_from_j2000(double unix_seconds, const tl_sun *sun) {
    double t = tl_centuries_tt(unix_seconds);
    double gamma = arcseconds((double[5]){-0.052928, 10.556378, 0.4932044, -0.00031238}, t);
    double phi = arcseconds((double[5]){84381.412819, -46.811016, 0.0511268, 0.00053289}, t);
    double psi = arcseconds((double[5]){-0.041775, 5038.481484, 1.5584175, -0.00018522}, t);
    tl_mat4 into_ecliptic = tl_mul(tl_rotation_z(-phi), tl_rotation_y(-gamma));
    tl_mat4 to_equinox = tl_rotation_y(psi + sun->nutation_longitude);
    return tl_mul(tl_rotation_z(sun->obliquity), tl_mul(to_equinox, into_ecliptic));
}

double tl_season_start(int year, int quarter) {
    const double year_s = 365.2422 * TL_DAY_S;
    double time = tl_unix_from_date((tl_date){year, 3 + 3 * quarter, 21});
    /* Each iteration corrects the time as if the Sun moved at its mean speed. The true speed is
     * within 4% of the mean, so each iteration reduces the error more than tenfold. */
    for (int step = 0; step < 6; step++) {
        double to_go = tl_wrap_angle(quarter * TL_PI / 2 - tl_sun_at(time).ecliptic_longitude);
        time += to_go / TL_TURN * year_s;
    }
    return time;
}
