/* Sums the trigonometric series for a planet's position, and their derivatives for its velocity. */
#include "sim/planets.h"

#include "base/phasor.h"
#include "sim/planet_series.h"
#include "sim/timescale.h"

/* A quantity and its rate of change per century. */
typedef struct {
    double value, rate;
} changing;

typedef struct {
    changing longitude, latitude, radius;
} spherical_motion;

static changing plus_term(changing sum, const int32_t amplitudes[2], changing cosine,
                          changing sine) {
    return (changing){sum.value + (amplitudes[0] * cosine.value + amplitudes[1] * sine.value),
                      sum.rate + (amplitudes[0] * cosine.rate + amplitudes[1] * sine.rate)};
}

/* Converts a sum of terms from the amplitudes' unit, and adds the steady motion. */
static changing plus_mean(changing sum, double unit, changing mean) {
    return (changing){mean.value + unit * sum.value, mean.rate + unit * sum.rate};
}

static spherical_motion sum_series(const planet_series *series, double t) {
    const changing powers[] = {{1, 0}, {t, 1}, {t * t, 2 * t}, {t * t * t, 3 * t * t}};
    spherical_motion sum = {0};
    for (const planet_term *term = series->terms; term < series->terms + series->count; term++) {
        phasor wave = coarse_phasor_of(term->rate * t);
        changing power = powers[term->power];
        changing cosine = {power.value * wave.cos, power.rate * wave.cos};
        changing sine = {power.value * wave.sin, power.rate * wave.sin};
        cosine.rate -= term->rate * sine.value; /* by the product rule */
        sine.rate += term->rate * cosine.value;
        sum.longitude = plus_term(sum.longitude, term->amplitudes[LONGITUDE], cosine, sine);
        sum.latitude = plus_term(sum.latitude, term->amplitudes[LATITUDE], cosine, sine);
        sum.radius = plus_term(sum.radius, term->amplitudes[RADIUS], cosine, sine);
    }
    double radius = series->mean_radius_au;
    changing longitude = {series->longitude_at_j2000 + series->radians_per_century * t,
                          series->radians_per_century};
    return (spherical_motion){
        .longitude = plus_mean(sum.longitude, AMPLITUDE_UNIT, longitude),
        .latitude = plus_mean(sum.latitude, AMPLITUDE_UNIT, (changing){0, 0}),
        .radius = plus_mean(sum.radius, AMPLITUDE_UNIT * radius, (changing){radius, 0}),
    };
}

tl_planet_motion tl_heliocentric_motion(tl_planet planet, double unix_seconds) {
    spherical_motion sum = sum_series(&all_series[planet], tl_centuries_tt(unix_seconds));
    phasor longitude = phasor_of(sum.longitude.value);
    phasor latitude = phasor_of(sum.latitude.value);
    double radius = sum.radius.value;

    tl_vec3 outward = {latitude.cos * longitude.sin, latitude.sin, latitude.cos * longitude.cos};
    tl_vec3 east = {longitude.cos, 0, -longitude.sin};
    tl_vec3 north = tl_cross(outward, east);
    tl_vec3 turning = tl_add(tl_times(east, sum.longitude.rate * latitude.cos),
                             tl_times(north, sum.latitude.rate));
    tl_vec3 per_century = tl_add(tl_times(outward, sum.radius.rate), tl_times(turning, radius));
    return (tl_planet_motion){tl_times(outward, radius), tl_times(per_century, 1 / 36525.0)};
}

tl_vec3 tl_heliocentric_au(tl_planet planet, double unix_seconds) {
    return tl_heliocentric_motion(planet, unix_seconds).position_au;
}
