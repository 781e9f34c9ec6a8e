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
    const double power_rates[] = {0, 1, 2 * t, 3 * t * t};
    spherical_motion sum = {0};
    for (const planet_term *term = series->terms; term < series->terms + series->count; term++) {
        phasor wave = phasor_of(term->rate * t);
        double cosine = wave.cos * powers[term->power];
        double sine = wave.sin * powers[term->power];
        double cosine_rate = wave.cos * power_rates[term->power] - term->rate * sine;
        double sine_rate = wave.sin * power_rates[term->power] + term->rate * cosine;
        for (int i = 0; i < COORDINATES; i++) {
            const int32_t *amplitudes = term->amplitudes[i];
            sum.value[i] += amplitudes[0] * cosine + amplitudes[1] * sine;
            sum.rate[i] += amplitudes[0] * cosine_rate + amplitudes[1] * sine_rate;
        }
    }
    for (int i = 0; i < COORDINATES; i++) {
        double unit = AMPLITUDE_UNIT * (i == RADIUS ? series->mean_radius_au : 1);
        sum.value[i] *= unit;
        sum.rate[i] *= unit;
    }
    sum.value[RADIUS] += series->mean_radius_au;
    sum.value[LONGITUDE] += series->longitude_at_j2000 + series->radians_per_century * t;
    sum.rate[LONGITUDE] += series->radians_per_century;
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
