/* The read-outs of the scene `sky`, and the plot of the target's altitude. */
#include "scenes/sky/sky.h"

#include "base/macros.h"

#define HALF_DAY_S 43200.0

static double hours_of(double radians) {
    return tl_mod(radians, TL_TURN) / TL_TURN * 24;
}

static double altitude_deg(tl_vec3 direction) {
    return atan2(direction.y, hypot(direction.x, direction.z)) / TL_DEGREE;
}

static double hour_angle(const tl_sky *sky, const tl_apparent *place) {
    return sky->viewpoint.sidereal_time - atan2(place->direction.x, place->direction.z);
}

/* Returns the target's rise, transit and set on the observer's day. */
static const double *daily_times(const tl_sky *sky) {
    tl_sky_cache *cache = sky->params->cache;
    tl_sky_object object = sky->target.object;
    tl_day day = tl_observer_day(sky->params, sky->viewpoint.unix_seconds);
    tl_catalogue_star star = object.star ? *object.star : (tl_catalogue_star){0};
    bool is_same = cache->daily.day.start == day.start && cache->daily.day.end == day.end &&
                   cache->daily.place.lat == sky->place.lat &&
                   cache->daily.place.lon == sky->place.lon && cache->daily.body == object.body;
    for (int i = 0; i < 3; i++)
        is_same &= cache->daily.star.direction[i] == star.direction[i];
    for (int event = TL_RISE; !is_same && event <= TL_SET; event++)
        cache->daily.times[event] =
            tl_find_daily_event(object, sky->place, (tl_daily_event)event, day.start, day.end);
    /* Sunrise and sunset are those round the day's noon, even if the Sun sets after midnight. */
    if (!is_same && !object.star && object.body == TL_SUN &&
        !isnan(cache->daily.times[TL_TRANSIT])) {
        double *times = cache->daily.times;
        double noon = times[TL_TRANSIT];
        times[TL_RISE] = tl_find_daily_event(object, sky->place, TL_RISE, noon - HALF_DAY_S, noon);
        times[TL_SET] = tl_find_daily_event(object, sky->place, TL_SET, noon, noon + HALF_DAY_S);
    }
    cache->daily.day = day;
    cache->daily.place = sky->place;
    cache->daily.body = object.body;
    cache->daily.star = star;
    return cache->daily.times;
}

static void add_daily_times(const tl_sky *sky, bool is_up) {
    static const char *const names[] = {"target_rise_unix", "target_transit_unix",
                                        "target_set_unix"};
    const double *times = daily_times(sky);
    const char *note = is_up ? "up all day" : "down all day";
    for (int event = TL_RISE; event <= TL_SET; event++) {
        tl_set_readout(sky->frame, names[event], times[event]);
        bool never_crosses = isnan(times[TL_RISE]) && isnan(times[TL_SET]) && event != TL_TRANSIT;
        if (isnan(times[event]))
            tl_explain_readout(sky->frame, names[event], never_crosses ? note : "not on this day");
    }
}

static void add_target(const tl_sky *sky) {
    tl_frame *frame = sky->frame;
    const tl_apparent *place = &sky->target_place;
    tl_vec3 v = tl_sky_direction(sky, place->direction);
    tl_set_readout(frame, "target_altitude_deg", altitude_deg(v));
    tl_set_readout(frame, "target_azimuth_deg", tl_mod(atan2(v.x, -v.z) / TL_DEGREE, 360));
    tl_set_readout(frame, "target_ra_deg",
                   tl_mod(atan2(place->direction.x, place->direction.z) / TL_DEGREE, 360));
    tl_set_readout(frame, "target_dec_deg", altitude_deg(place->direction));
    tl_set_readout(frame, "target_hour_angle_h",
                   tl_wrap_angle(hour_angle(sky, place)) * 12 / TL_PI);
    tl_set_readout(frame, "target_distance_au", place->distance_au);
    tl_set_readout(frame, "target_magnitude", place->magnitude);
    tl_set_readout(frame, "target_illuminated_fraction", place->illuminated_fraction);
    tl_set_readout(frame, "target_diameter_arcsec", 2 * place->angular_radius / TL_ARCSECOND);
    tl_set_readout(frame, "target_elongation_deg",
                   tl_angle_between(place->direction, sky->bodies[TL_SUN].direction) / TL_DEGREE);
    if (tl_sky_is_target(sky, TL_SATURN))
        tl_set_readout(frame, "ring_tilt_deg", place->ring_tilt / TL_DEGREE);
    add_daily_times(sky, altitude_deg(v) + fmax(place->angular_radius / TL_DEGREE, 0) > -34.0 / 60);
}

/* An eclipse counts only if some of it happens above this observer's horizon. */
static void add_eclipses(const tl_sky *sky) {
    static const char *const solar_names[] = {"eclipse_c1_unix", "eclipse_c2_unix",
                                              "eclipse_c3_unix", "eclipse_c4_unix"};
    static const char *const lunar_names[] = {"lunar_eclipse_p1_unix", "lunar_eclipse_u1_unix",
                                              "lunar_eclipse_u2_unix", "lunar_eclipse_u3_unix",
                                              "lunar_eclipse_u4_unix", "lunar_eclipse_p4_unix"};
    double time = sky->viewpoint.unix_seconds;
    tl_local_solar_eclipse solar = tl_solar_eclipse_at(sky->place, time);
    bool is_seen = solar.kind != TL_NO_ECLIPSE && solar.visible_kind != TL_NO_ECLIPSE;
    tl_set_readout(sky->frame, "eclipse_obscuration", is_seen ? sky->obscuration : 0);
    for (int i = 0; is_seen && i < TL_COUNT(solar_names); i++)
        tl_set_readout(sky->frame, solar_names[i], solar.contacts[i]);

    tl_local_lunar_eclipse lunar = tl_lunar_eclipse_at(sky->place, time);
    is_seen = lunar.kind != TL_NO_ECLIPSE && lunar.visible_kind != TL_NO_ECLIPSE;
    for (int i = 0; is_seen && i < TL_COUNT(lunar_names); i++)
        tl_set_readout(sky->frame, lunar_names[i], lunar.contacts[i]);
}

void tl_sky_add_readouts(const tl_sky *sky) {
    const tl_apparent *sun = &sky->bodies[TL_SUN];
    tl_set_readout(sky->frame, "sidereal_time_h", hours_of(sky->viewpoint.sidereal_time));
    tl_set_readout(sky->frame, "solar_time_h", hours_of(hour_angle(sky, sun) + TL_PI));
    tl_set_readout(sky->frame, "sun_altitude_deg",
                   altitude_deg(tl_sky_direction(sky, sun->direction)));
    if (sky->target.name)
        add_target(sky);
    add_eclipses(sky);
}

void tl_sky_plot_altitude(const tl_params *params, double time, tl_curve *curve) {
    tl_lat_lon place = tl_observer_place(params);
    tl_sky_object object = tl_sky_find_target(params).object;
    tl_day day = tl_observer_day(params, time);
    *curve = (tl_curve){.start = day.start, .end = day.end, .count = 24 * 4 + 1};
    for (int i = 0; i < curve->count; i++) {
        double moment = day.start + (day.end - day.start) * i / (curve->count - 1);
        tl_viewpoint viewpoint = tl_viewpoint_at(moment, &place);
        tl_vec3 direction = tl_apparent_object(&viewpoint, object).direction;
        curve->values[i] =
            altitude_deg(tl_transform_direction(&viewpoint.horizon_from_equator, direction));
    }
}
