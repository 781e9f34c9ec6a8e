/* Sums the trigonometric series for a planet's position, and their derivatives for its velocity. */
#include "sim/planets.h"

#include "base/phasor.h"
#include "sim/planet_series.h"
#include "sim/timescale.h"

/* Spherical coordinates, and their rates of change per century. */
typedef struct {
    double value[COORDINATES], rate[COORDINATES];
} spherical_motion;

static spherical_motion sum_series(const planet_series *series, double t) {
    const double powers[] = {1, t, t * t, t * t * t};
    spherical_motion sum = {0};
    for (const planet_term *term = series->terms; term < series->terms + series->count; term++) {
        phasor wave = phasor_of(term->rate * t);
        double cosine = wave.cos * powers[term->power];
        double sine = wave.sin * powers[term->power];
        for (int i = 0; i < COORDINATES; i++) {
            sum.value[i] += term->amplitudes[i][0] * cosine + term->amplitudes[i][1] * sine;
            sum.rate[i] +=
                term->rate * (term->amplitudes[i][1] * cosine - term->amplitudes[i][0] * sine);
        }
    }
    for (int i = 0; i < COORDINATES; i++) {
        sum.value[i] *= AMPLITUDE_UNIT;
        sum.rate[i] *= AMPLITUDE_UNIT;
    }
    sum.value[LONGITUDE] += series->mean_longitude + series->mean_motion * t;
    sum.rate[LONGITUDE] += series->mean_motion;
    return sum;
}

tl_planet_motion tl_heliocentric_motion(tl_planet planet, double unix_seconds) {
    spherical_motion sum = sum_series(&all_series[planet], tl_centuries_tt(unix_seconds));
    phasor longitude = phasor_of(sum.value[LONGITUDE]);
    phasor latitude = phasor_of(sum.value[LATITUDE]);
    double radius = sum.value[RADIUS];

    tl_vec3 outward = {latitude.cos * longitude.sin, latitude.sin, latitude.cos * longitude.cos};
    tl_vec3 east = {longitude.cos, 0, -longitude.sin};
    tl_vec3 north = tl_cross(outward, east);
    tl_vec3 turning = tl_add(tl_times(east, sum.rate[LONGITUDE] * latitude.cos),
                             tl_times(north, sum.rate[LATITUDE]));
    tl_vec3 per_century = tl_add(tl_times(outward, sum.rate[RADIUS]), tl_times(turning, radius));
    return (tl_planet_motion){tl_times(outward, radius), tl_times(per_century, 1 / 36525.0)};
}

tl_vec3 tl_heliocentric_au(tl_planet planet, double unix_seconds) {
    return tl_heliocentric_motion(planet, unix_seconds).position_au;
}
