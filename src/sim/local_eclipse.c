/* Finds the contacts of an eclipse, and the part of it that one place can see.
 *
 * Solar and lunar eclipses are treated alike. The Moon passes a centre, which is that of the Sun or
 * of the Earth's shadow. The eclipse has stages, such as partial and total, and each stage lasts
 * while the Moon's distance from the centre is below a limit. */
#include "sim/local_eclipse.h"

#include "sim/calendar.h"
#include "sim/sky_track.h"

/* Every contact, at any place, is within this time of greatest eclipse. */
#define HALF_WINDOW_S (4 * 3600.0)

typedef enum { SOLAR, LUNAR } eclipse_type;

enum { MAX_STAGES = 3 };

/* The distance and the limits are angles in a solar eclipse, and kilometres in a lunar one. */
typedef struct {
    double distance;
    double limits[MAX_STAGES];         /* from the shallowest stage to the deepest */
    tl_eclipse_kind kinds[MAX_STAGES]; /* the name of each stage */
} geometry;

/* One eclipse at one place. */
typedef struct {
    eclipse_type type;
    tl_sky_track sun, moon;
    double maximum;
    double begins[MAX_STAGES], ends[MAX_STAGES]; /* NaN for a stage that is not reached */
    double best_time;
    tl_eclipse_kind kind, visible_kind;
} circumstances;

/* ---- The geometry at one moment ---- */

double tl_obscuration(const tl_apparent *sun, const tl_apparent *moon) {
    return 1 - tl_sunlit_fraction(tl_times(sun->direction, sun->distance_au * TL_AU_KM),
                                  tl_times(moon->direction, moon->distance_au * TL_AU_KM),
                                  TL_MOON_RADIUS_KM);
}

static geometry solar_geometry(const circumstances *c, double time) {
    tl_vec3 sun_km = tl_track_topocentric_km(&c->sun, time);
    tl_vec3 moon_km = tl_track_topocentric_km(&c->moon, time);
    double sun = asin(TL_SUN_RADIUS_KM / tl_length(sun_km));
    double moon = asin(TL_MOON_LIMB_RADIUS_KM / tl_length(moon_km));
    double umbral_moon = asin(TL_MOON_UMBRAL_RADIUS_KM / tl_length(moon_km));
    return (geometry){
        .distance = tl_angle_between(sun_km, moon_km),
        .limits = {sun + moon, fabs(sun - umbral_moon)},
        .kinds = {TL_PARTIAL_ECLIPSE, umbral_moon > sun ? TL_TOTAL_ECLIPSE : TL_ANNULAR_ECLIPSE},
    };
}

static geometry lunar_geometry(const circumstances *c, double time) {
    const double moon_km = TL_MOON_LIMB_RADIUS_KM;
    tl_earth_shadow shadow = tl_earth_shadow_at_moon(tl_track_geocentric_km(&c->moon, time),
                                                     tl_track_geocentric_km(&c->sun, time));
    return (geometry){
        .distance = shadow.offset_km,
        .limits = {shadow.penumbra_km + moon_km, shadow.umbra_km + moon_km,
                   shadow.umbra_km - moon_km},
        .kinds = {TL_PENUMBRAL_ECLIPSE, TL_PARTIAL_ECLIPSE, TL_TOTAL_ECLIPSE},
    };
}

static geometry geometry_at(const circumstances *c, double time) {
    return c->type == SOLAR ? solar_geometry(c, time) : lunar_geometry(c, time);
}

static tl_eclipse_kind kind_at(const circumstances *c, double time) {
    geometry now = geometry_at(c, time);
    for (int stage = MAX_STAGES - 1; stage >= 0; stage--)
        if (now.distance < now.limits[stage])
            return now.kinds[stage];
    return TL_NO_ECLIPSE;
}

/* ---- The course of one eclipse ---- */

static double distance_at(const void *c, double time) {
    return geometry_at(c, time).distance;
}

typedef struct {
    const circumstances *c;
    int stage;
} stage_of_eclipse;

static double distance_past_limit(const void *context, double time) {
    const stage_of_eclipse *of = context;
    geometry now = geometry_at(of->c, time);
    return now.distance - now.limits[of->stage];
}

/* If the eclipsed body is not up at the maximum, the best time is when it sets before the maximum
 * or rises after it. Near the poles it can do both. */
static double best_time_of(const circumstances *c) {
    const tl_sky_track *body = c->type == SOLAR ? &c->sun : &c->moon;
    if (tl_track_is_up(body, TL_LOWER_EDGE, c->maximum))
        return c->maximum;
    double set =
        tl_track_horizon_crossing(body, TL_LOWER_EDGE, TL_DOWNWARD, c->begins[0], c->maximum);
    double rise = tl_track_horizon_crossing(body, TL_LOWER_EDGE, TL_UPWARD, c->maximum, c->ends[0]);
    if (isnan(set) || isnan(rise))
        return isnan(set) ? rise : set;
    return distance_at(c, set) < distance_at(c, rise) ? set : rise;
}

static circumstances no_eclipse(void) {
    return (circumstances){
        .maximum = NAN, .begins = {NAN, NAN, NAN}, .ends = {NAN, NAN, NAN}, .best_time = NAN};
}

/* `greatest` is the time of greatest eclipse for the Earth as a whole. */
static circumstances circumstances_of(eclipse_type type, tl_lat_lon place, double greatest) {
    double start = greatest - HALF_WINDOW_S;
    double end = greatest + HALF_WINDOW_S;
    circumstances c = no_eclipse();
    c.type = type;
    c.sun = tl_sky_track_of((tl_sky_object){TL_SUN}, place, start, end);
    c.moon = tl_sky_track_of((tl_sky_object){TL_MOON}, place, start, end);
    c.maximum = tl_find_minimum((tl_function){distance_at, &c}, start, end);
    c.kind = kind_at(&c, c.maximum);
    if (c.kind == TL_NO_ECLIPSE)
        return no_eclipse();
    geometry deepest = geometry_at(&c, c.maximum);
    for (int stage = 0; stage < MAX_STAGES && deepest.distance < deepest.limits[stage]; stage++) {
        tl_function outside = {distance_past_limit, &(stage_of_eclipse){&c, stage}};
        c.begins[stage] = tl_find_root(outside, start, c.maximum);
        c.ends[stage] = tl_find_root(outside, c.maximum, end);
    }
    c.best_time = best_time_of(&c);
    c.visible_kind = isnan(c.best_time) ? TL_NO_ECLIPSE : kind_at(&c, c.best_time);
    return c;
}

/* ---- Searches ---- */

static double next_greatest_eclipse(eclipse_type type, double time) {
    return (type == SOLAR ? tl_find_solar_eclipse : tl_find_lunar_eclipse)(time, TL_NEXT).time;
}

/* During an eclipse, the Moon is within 1.6° of the Sun or of the opposite point, as seen from the
 * Earth's centre. The larger limit here allows for the error of the rough series. */
static bool may_be_eclipse(eclipse_type type, double time) {
    tl_moon moon = tl_rough_moon_at(time);
    double elongation = tl_angle_between(moon.position_km, moon.sun_position_km);
    return (type == SOLAR ? elongation : TL_PI - elongation) < 2.1 * TL_DEGREE;
}

static circumstances eclipse_at(eclipse_type type, tl_lat_lon place, double time) {
    if (!may_be_eclipse(type, time))
        return no_eclipse();
    double greatest = next_greatest_eclipse(type, time - HALF_WINDOW_S);
    if (greatest > time + HALF_WINDOW_S)
        return no_eclipse();
    circumstances c = circumstances_of(type, place, greatest);
    return time >= c.begins[0] && time <= c.ends[0] ? c : no_eclipse();
}

static circumstances next_visible_eclipse(eclipse_type type, tl_lat_lon place, double time) {
    double start = tl_clamp_to_supported_years(time);
    double greatest = next_greatest_eclipse(type, start - HALF_WINDOW_S);
    while (greatest <= TL_LAST_UNIX) {
        circumstances c = circumstances_of(type, place, greatest);
        if (c.visible_kind != TL_NO_ECLIPSE && c.best_time - start > TL_SAME_EVENT_S)
            return c;
        greatest = next_greatest_eclipse(type, greatest);
    }
    return no_eclipse();
}

/* ---- Results ---- */

static double obscuration_at_maximum(const circumstances *c) {
    return 1 - tl_sunlit_fraction(tl_track_topocentric_km(&c->sun, c->maximum),
                                  tl_track_topocentric_km(&c->moon, c->maximum), TL_MOON_RADIUS_KM);
}

static tl_local_solar_eclipse solar_result(circumstances c) {
    return (tl_local_solar_eclipse){
        .kind = c.kind,
        .maximum = c.maximum,
        .contacts = {c.begins[0], c.begins[1], c.ends[1], c.ends[0]},
        .obscuration = c.kind == TL_NO_ECLIPSE ? 0 : obscuration_at_maximum(&c),
        .best_time = c.best_time,
        .visible_kind = c.visible_kind,
    };
}

static double umbral_magnitude(const circumstances *c) {
    geometry deepest = lunar_geometry(c, c->maximum);
    return (deepest.limits[1] - deepest.distance) / (2 * TL_MOON_LIMB_RADIUS_KM);
}

static tl_local_lunar_eclipse lunar_result(circumstances c) {
    return (tl_local_lunar_eclipse){
        .kind = c.kind,
        .maximum = c.maximum,
        .contacts = {c.begins[0], c.begins[1], c.begins[2], c.ends[2], c.ends[1], c.ends[0]},
        .umbral_magnitude = c.kind == TL_NO_ECLIPSE ? NAN : umbral_magnitude(&c),
        .best_time = c.best_time,
        .visible_kind = c.visible_kind,
    };
}

tl_local_solar_eclipse tl_solar_eclipse_at(tl_lat_lon place, double unix_seconds) {
    return solar_result(eclipse_at(SOLAR, place, unix_seconds));
}

tl_local_solar_eclipse tl_next_visible_solar_eclipse(tl_lat_lon place, double unix_seconds) {
    return solar_result(next_visible_eclipse(SOLAR, place, unix_seconds));
}

tl_local_lunar_eclipse tl_lunar_eclipse_at(tl_lat_lon place, double unix_seconds) {
    return lunar_result(eclipse_at(LUNAR, place, unix_seconds));
}

tl_local_lunar_eclipse tl_next_visible_lunar_eclipse(tl_lat_lon place, double unix_seconds) {
    return lunar_result(next_visible_eclipse(LUNAR, place, unix_seconds));
}
