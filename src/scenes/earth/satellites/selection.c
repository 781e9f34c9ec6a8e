/* The selected satellite: its mark, orbit, ground track, footprint and read-outs. */
#include "scenes/earth/satellites/satellites.h"

#include "sim/calendar.h"
#include "sim/teme.h"

#include <stdio.h>

#define TRACK_STEP (2.5 * TL_DEGREE)

enum { MAX_TRACK_STEPS = 320, FOOTPRINT_SEGMENTS = 120 };

static const tl_colour gold = {1, 0.86F, 0.3F, 1};

void tl_add_ellipse(const tl_satellite_context *space, const tl_ellipse *ellipse, int segments,
                    tl_pen pen) {
    tl_vec3 major = tl_in_world(space, ellipse->major);
    tl_vec3 minor = tl_in_world(space, ellipse->minor);
    tl_mat4 circle = tl_mul(tl_translation(tl_in_world(space, ellipse->centre)),
                            tl_basis(minor, (tl_vec3){0, 0, 0}, major));
    tl_add_circle(space->frame, &circle, segments, pen);
}

typedef struct {
    tl_vec3 on_globe, on_map;
} place;

/* Converts a point of the unit sphere, in the Earth's frame, to its positions on the globe and the
 * map. */
static place place_of(const tl_satellite_context *space, tl_vec3 point) {
    return (place){tl_transform_point(&space->pose->earth, tl_times(point, TL_JUST_ABOVE_GROUND)),
                   space->map ? tl_on_map(point) : point};
}

static void add_on_ground(const tl_satellite_context *space, place from, place to, tl_pen pen) {
    tl_add_segment(space->frame, from.on_globe, to.on_globe, pen);
    tl_map_add_line(space->map, from.on_map, to.on_map, pen);
}

/* Draws the ground track. The steps cover about equal angles, so they take less time near the
 * perigee. */
static void add_track(const tl_satellite_context *space, const tl_selection *selection,
                      double span_s, tl_pen pen) {
    double now = space->frame->time;
    tl_motion motion = selection->motion;
    place from = place_of(space, tl_ground_from_teme(motion.position_km, now));
    double elapsed = 0;
    for (int i = 0; i < MAX_TRACK_STEPS && elapsed < fabs(span_s); i++) {
        double sweep = tl_length(motion.velocity_km_s) / tl_length(motion.position_km);
        elapsed = fmin(elapsed + TRACK_STEP / (sweep + TL_TURN / TL_DAY_S), fabs(span_s));
        double time = now + copysign(elapsed, span_s);
        if (tl_orbiter_at(&selection->orbiter, time, &motion) != TL_ORBIT_OK)
            return;
        place to = place_of(space, tl_ground_from_teme(motion.position_km, time));
        add_on_ground(space, from, to, pen);
        from = to;
    }
}

/* Draws the footprint: the circle within which the satellite is above the horizon. */
static void add_footprint(const tl_satellite_context *space, tl_vec3 below, double height_km) {
    const tl_pen pen = {.colour = {0.5F, 1, 0.85F, 1}, .width = 1.75F};
    double cos_reach = TL_EARTH_RADIUS_KM / (TL_EARTH_RADIUS_KM + height_km);
    double sin_reach = sqrt(1 - cos_reach * cos_reach);
    tl_vec3 east = tl_direction(atan2(below.x, below.z) + TL_PI / 2, 0);
    tl_ellipse rim = {tl_times(below, cos_reach), tl_times(east, sin_reach),
                      tl_times(tl_cross(below, east), sin_reach)};
    place from = place_of(space, tl_ellipse_point(&rim, 0));
    for (int i = 1; i <= FOOTPRINT_SEGMENTS; i++) {
        place to = place_of(space, tl_ellipse_point(&rim, i * TL_TURN / FOOTPRINT_SEGMENTS));
        add_on_ground(space, from, to, pen);
        from = to;
    }
}

static void add_marks(const tl_satellite_context *space, const tl_selection *selection,
                      tl_vec3 below) {
    tl_mark dot = {tl_in_world(space, selection->motion.position_km), TL_DOT, 4.5F, gold};
    tl_mark ring = {dot.position, TL_RING, 9, gold, "Satellite"};
    if (selection->elements && *selection->elements->name)
        ring.label = selection->elements->name;
    else if (selection->elements)
        snprintf(ring.value, sizeof ring.value, "%u", (unsigned)selection->elements->id);
    tl_map_add_mark(space->map, below, dot);
    if (space->frame->inset.share >= 1)
        tl_map_add_mark(space->map, below, ring);
    if (tl_is_hidden(space->frame, dot.position)) {
        ring.colour.a = 0.7F;
        ring.note = "(behind)";
    }
    tl_add_mark(space->frame, &ring);
    tl_add_mark_if_seen(space->frame, &dot);
}

static void set_orbit_readouts(tl_frame *frame, const tl_selection *selection) {
    tl_set_readout(frame, "satellite_period_min", selection->period_s / 60);
    tl_set_readout(frame, "satellite_inclination_deg", selection->inclination / TL_DEGREE);
    tl_set_readout(frame, "satellite_apogee_km",
                   selection->a_km * (1 + selection->e) - TL_WGS84_EQUATOR_KM);
    tl_set_readout(frame, "satellite_perigee_km",
                   selection->a_km * (1 - selection->e) - TL_WGS84_EQUATOR_KM);
    if (selection->elements)
        tl_set_readout(frame, "satellite_age_d",
                       (frame->time - tl_epoch_of(selection->elements)) / TL_DAY_S);
}

static void set_motion_readouts(const tl_satellite_context *space, const tl_motion *motion,
                                tl_geodetic below) {
    tl_frame *frame = space->frame;
    tl_set_readout(frame, "satellite_lat_deg", below.place.lat / TL_DEGREE);
    tl_set_readout(frame, "satellite_lon_deg", below.place.lon / TL_DEGREE);
    tl_set_readout(frame, "satellite_altitude_km", below.height_km);
    tl_set_readout(frame, "satellite_speed_km_s", tl_length(motion->velocity_km_s));
    tl_set_readout(frame, "satellite_sunlit_fraction",
                   tl_sunlit_at(motion->position_km, space->sun_km));
    if (tl_get(space->params, "observer")->is_none)
        return;
    tl_sighting seen =
        tl_sighting_from_teme(motion->position_km, frame->time, tl_observer_place(space->params));
    tl_set_readout(frame, "satellite_elevation_deg", seen.altitude / TL_DEGREE);
    tl_set_readout(frame, "satellite_azimuth_deg", seen.azimuth / TL_DEGREE);
    tl_set_readout(frame, "satellite_range_km", seen.range_km);
}

void tl_selection_add(const tl_satellite_context *space, const tl_selection *selection) {
    set_orbit_readouts(space->frame, selection);
    if (selection->status != TL_ORBIT_OK) {
        const char *reason = selection->status == TL_ORBIT_DECAYED
                                 ? "By this time SGP4 has the satellite fallen to Earth"
                                 : "At this time SGP4 finds no orbit for the satellite";
        if (!selection->elements)
            reason = "The satellite is under the ground: its orbit runs through the Earth";
        tl_space_warn(space, reason, NULL);
        return;
    }
    const tl_motion *motion = &selection->motion;
    tl_geodetic ground = tl_geodetic_from_teme(motion->position_km, space->frame->time);
    tl_vec3 below = tl_globe_point(ground.place);
    set_motion_readouts(space, motion, ground);
    add_marks(space, selection, below);

    if (tl_has(space->params, "satellite-show", "track")) {
        double span_s = fmin(selection->period_s, TL_DAY_S);
        const tl_pen past = {.colour = {1, 0.6F, 0.3F, 0.5F}, .width = 1.25F};
        const tl_pen future = {.colour = {1, 0.56F, 0.22F, 1}, .width = 1.75F};
        add_track(space, selection, -span_s, past);
        add_track(space, selection, span_s, future);
        tl_add_segment(space->frame, tl_earth_point(space->pose, ground.place),
                       tl_in_world(space, motion->position_km),
                       (tl_pen){.colour = {1, 0.86F, 0.3F, 0.6F}, .width = 1});
    }
    if (tl_has(space->params, "satellite-show", "footprint") && ground.height_km > 0)
        add_footprint(space, below, ground.height_km);
    tl_ellipse ellipse;
    if (tl_has(space->params, "satellite-show", "orbit") && tl_osculating_ellipse(motion, &ellipse))
        tl_add_ellipse(space, &ellipse, 360, (tl_pen){.colour = gold, .width = 1.75F});
}
