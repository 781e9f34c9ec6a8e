/* Searches for the daily events of any object, and for the configurations of the planets.
 *
 * Each search divides time into intervals that do not depend on where the search starts. Every
 * search therefore gives exactly the same time for the same event. */
#include "sim/sky_events.h"

#include "sim/calendar.h"
#include "sim/sky_track.h"

#include <stddef.h>

/* ---- Rising, transit and setting ---- */

static double event_on_track(const tl_sky_track *track, tl_daily_event event, double start) {
    if (event == TL_TRANSIT)
        return tl_track_transit(track, start, track->end);
    tl_crossing direction = event == TL_RISE ? TL_UPWARD : TL_DOWNWARD;
    return tl_track_horizon_crossing(track, TL_UPPER_EDGE, direction, start, track->end);
}

double tl_find_daily_event(tl_sky_object object, tl_lat_lon place, tl_daily_event event,
                           double start, double end) {
    if (!(start <= end))
        return NAN;
    /* The search may go one day beyond the supported years, because a local day can begin before
     * the first of them in UTC, or end after the last. */
    int first_day = (int)floor(tl_clamp_to_supported_years(start + TL_DAY_S) / TL_DAY_S) - 1;
    int last_day = (int)floor(tl_clamp_to_supported_years(end - TL_DAY_S) / TL_DAY_S) + 1;
    for (int day = first_day; day <= last_day; day++) {
        tl_sky_track track = tl_sky_track_of(object, place, day * TL_DAY_S, (day + 1) * TL_DAY_S);
        double time = event_on_track(&track, event, track.start);
        /* A star repeats its events in less than a day, so a day can have the same event twice. If
         * the first is before `start`, the search goes on to the second. */
        while (time < start)
            time = event_on_track(&track, event, time + 1);
        if (!isnan(time))
            return time <= end ? time : NAN;
    }
    return NAN;
}

/* ---- Oppositions, elongations and stations ---- */

/* This is less than the shortest time between two zeros of any function below. That time is about
 * 15 days, from Mercury's greatest elongation to its conjunction. */
#define SEARCH_STEP_S (12 * TL_DAY_S)

/* A rate is estimated from the values at this time before and after. */
#define DIFFERENCE_STEP_S 600.0

typedef struct {
    double longitude, sun_longitude; /* apparent, in the ecliptic frame */
    double elongation;               /* the angle from the Sun */
} configuration;

static configuration configuration_at(const tl_sky_body *planet, double time) {
    tl_viewpoint centre = tl_viewpoint_at(time, NULL);
    tl_mat4 ecliptic_from_equator = tl_rotation_z(-centre.sun.obliquity);
    tl_vec3 direction = tl_apparent_body(&centre, *planet).direction;
    tl_vec3 ecliptic = tl_transform_direction(&ecliptic_from_equator, direction);
    tl_vec3 to_sun = tl_direction(centre.sun.right_ascension, centre.sun.declination);
    return (configuration){atan2(ecliptic.x, ecliptic.z), centre.sun.ecliptic_longitude,
                           tl_angle_between(direction, to_sun)};
}

/* This function rises through zero at an opposition, and falls through zero at a conjunction. */
static double past_opposition(const void *planet, double time) {
    configuration now = configuration_at(planet, time);
    return sin(now.longitude - now.sun_longitude);
}

/* This function rises through zero at a greatest elongation. */
static double loss_of_elongation(const void *planet, double time) {
    return configuration_at(planet, time - DIFFERENCE_STEP_S).elongation -
           configuration_at(planet, time + DIFFERENCE_STEP_S).elongation;
}

static double gain_of_longitude(const void *planet, double time) {
    return tl_wrap_angle(configuration_at(planet, time + DIFFERENCE_STEP_S).longitude -
                         configuration_at(planet, time - DIFFERENCE_STEP_S).longitude);
}

typedef enum { RISING_ZERO, ANY_ZERO } zero_kind;

static double next_zero(tl_function function, zero_kind wanted, double unix_seconds) {
    double start = tl_clamp_to_supported_years(unix_seconds);
    double first = floor(start / SEARCH_STEP_S) * SEARCH_STEP_S;
    bool was_positive = function.value(function.context, first) > 0;
    for (int step = 1;; step++) {
        double end = first + step * SEARCH_STEP_S;
        bool is_positive = function.value(function.context, end) > 0;
        if (is_positive != was_positive && (is_positive || wanted == ANY_ZERO)) {
            double time = tl_find_root(function, end - SEARCH_STEP_S, end);
            if (time - start > TL_SAME_EVENT_S)
                return time;
        }
        was_positive = is_positive;
    }
}

static bool is_planet(tl_sky_body body) {
    return body != TL_SUN && body != TL_MOON;
}

double tl_find_opposition(tl_sky_body planet, double unix_seconds) {
    if (!is_planet(planet))
        return NAN;
    bool is_inner = planet == TL_MERCURY || planet == TL_VENUS;
    tl_function function = {is_inner ? loss_of_elongation : past_opposition, &planet};
    return next_zero(function, RISING_ZERO, unix_seconds);
}

double tl_find_station(tl_sky_body planet, double unix_seconds) {
    if (!is_planet(planet))
        return NAN;
    return next_zero((tl_function){gain_of_longitude, &planet}, ANY_ZERO, unix_seconds);
}
