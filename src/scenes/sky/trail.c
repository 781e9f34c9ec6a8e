/* The target's path among the stars before and after now, with dates along it. */
#include "scenes/sky/sky.h"

#include "sim/calendar.h"

#include <stdio.h>

const char *const tl_month_labels[12] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

static const tl_colour trail_colour = {1, 0.58F, 0.56F, 1};

/* How many days the trail reaches each way, if the parameter `trail-days` has no value. */
static const double usual_days[TL_SKY_BODY_COUNT] = {182, 13, 60, 120, 170, 300, 370, 370, 370};

/* The Moon's trail is for the observer's place. The parallax of the other bodies is at most half
 * an arcminute, and is left out because it would make their trails wiggle once a day. */
static tl_vec3 direction_j2000_at(const tl_sky *sky, double time) {
    tl_sky_body body = sky->target.object.body;
    tl_viewpoint viewpoint = tl_viewpoint_at(time, body == TL_MOON ? &sky->place : NULL);
    tl_mat4 j2000_from_equator = tl_inverse_rotation(viewpoint.equator_from_j2000);
    return tl_transform_direction(&j2000_from_equator,
                                  tl_apparent_body(&viewpoint, body).direction);
}

/* Returns the direction at the time index × step. These times stay fixed while the clock runs, so
 * most samples are found in the cache. */
static tl_vec3 sample(const tl_sky *sky, double index, double step) {
    tl_sky_cache *cache = sky->params->cache;
    int slot = (int)tl_mod(index, TL_TRAIL_SAMPLES);
    tl_sky_body body = sky->target.object.body;
    if (cache->trail[slot].time != index * step || cache->trail[slot].body != body ||
        cache->trail[slot].place.lat != sky->place.lat ||
        cache->trail[slot].place.lon != sky->place.lon ||
        tl_length(cache->trail[slot].direction_j2000) == 0) {
        cache->trail[slot].time = index * step;
        cache->trail[slot].body = body;
        cache->trail[slot].place = sky->place;
        cache->trail[slot].direction_j2000 = direction_j2000_at(sky, index * step);
    }
    return tl_transform_direction(&sky->celestial->horizon_from_j2000,
                                  cache->trail[slot].direction_j2000);
}

/* Returns the direction of the trail at a time. It is interpolated between two samples, so that it
 * lies on the drawn line. */
static tl_vec3 along_trail(const tl_sky *sky, double time, double step) {
    double index = floor(time / step);
    double share = time / step - index;
    return tl_normalize(tl_add(tl_times(sample(sky, index, step), 1 - share),
                               tl_times(sample(sky, index + 1, step), share)));
}

static tl_date local_date(const tl_sky *sky, double time) {
    return tl_date_from_unix(time + tl_zone_offset_s(sky->params, time));
}

/* Marks the stations, where the planet's motion along the ecliptic turns round. */
static void add_stations(const tl_sky *sky, double start, double end, double step) {
    tl_mat4 ecliptic = tl_rotation_z(sky->viewpoint.sun.obliquity);
    tl_vec3 pole = tl_sky_direction(sky, tl_column(&ecliptic, 1));
    for (int i = 1; ceil(start / step) + i + 1 < end / step; i++) {
        double index = ceil(start / step) + i;
        tl_vec3 here = sample(sky, index, step);
        double before = tl_dot(tl_cross(sample(sky, index - 1, step), here), pole);
        double after = tl_dot(tl_cross(here, sample(sky, index + 1, step)), pole);
        if (before * after >= 0)
            continue;
        double time = tl_find_station(sky->target.object.body, (index - 2) * step);
        tl_date date = local_date(sky, time);
        tl_mark mark = {.symbol = TL_RING, 5, {1, 0.85F, 0.85F, 1}, "Stationary"};
        snprintf(mark.value, sizeof mark.value, "%d-%02d-%02d", date.year, date.month, date.day);
        tl_sky_add_mark(sky, along_trail(sky, time, step), mark);
    }
}

/* Marks dates along the trail. The longer it is, the fewer: every day, every tenth day, or the
 * first day of each month, quarter or year. */
static void add_dates(const tl_sky *sky, double start, double end, double step) {
    double days = (end - start) / TL_DAY_S;
    int every = days < 32 ? 1 : days < 130 ? 10 : 31;
    int months = days < 500 ? 1 : days < 1500 ? 3 : 12;
    for (int i = 1; i < days; i++) {
        double midnight = (floor(start / TL_DAY_S) + i) * TL_DAY_S;
        tl_date date = tl_date_from_unix(midnight);
        double time = midnight - tl_zone_offset_s(sky->params, midnight);
        if ((date.day - 1) % every != 0 || (date.month - 1) % months != 0 ||
            (date.day == 31 && every > 1) || time < start || time > end)
            continue;
        tl_mark mark = {.symbol = TL_DOT, 2.8F, trail_colour, tl_month_labels[date.month - 1]};
        if (every < 31 || date.month == 1)
            snprintf(mark.value, sizeof mark.value, "%d", every < 31 ? date.day : date.year);
        tl_sky_add_mark(sky, along_trail(sky, time, step), mark);
    }
}

void tl_sky_add_trail(const tl_sky *sky) {
    if (!sky->target.name || sky->target.object.star || !tl_has(sky->params, "show", "trail"))
        return;
    tl_sky_body body = sky->target.object.body;
    const tl_value *given = tl_get(sky->params, "trail-days");
    double days = given->is_none ? usual_days[body] : given->numbers[0];
    /* The Moon and Mercury move fast, so a longer trail would have too few samples to be smooth. */
    double reach = TL_DAY_S * fmin(days, body == TL_MOON ? 14 : body == TL_MERCURY ? 370 : days);
    double step = 2 * reach / (TL_TRAIL_SAMPLES - 4);
    double now = sky->viewpoint.unix_seconds;
    double start = fmax(now - reach, TL_FIRST_UNIX);
    double end = fmin(now + reach, TL_LAST_UNIX);
    if (body > TL_MOON)
        add_stations(sky, start, end, step);
    add_dates(sky, start, end, step);
    tl_vec3 from = along_trail(sky, start, step);
    for (int i = 1; floor(start / step) + i - 1 < end / step; i++) {
        double time = fmin((floor(start / step) + i) * step, end);
        tl_vec3 to = along_trail(sky, time, step);
        tl_pen pen = {trail_colour, time > now ? 1.4F : 2.2F};
        pen.colour.a = time > now ? 0.65F : 1;
        tl_sky_add_arc(sky, from, to, pen);
        from = to;
    }
}
