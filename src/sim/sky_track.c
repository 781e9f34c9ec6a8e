/* Interpolates an object's place, and finds when it crosses the horizon and the meridian. */
#include "sim/sky_track.h"

#include "sim/shadow.h"

#include <stddef.h>

#define SIDEREAL_RAD_S 7.2921159e-5

/* A star is put so far away that it has no parallax. */
#define STAR_DISTANCE_KM 1e15

/* An object's direction turns once in a sidereal day. This is therefore a bound on the second
 * derivative of each of its components, with a margin for the Moon's motion and parallax. */
#define MAX_CURVATURE (1.2 * SIDEREAL_RAD_S * SIDEREAL_RAD_S)

tl_sky_track tl_sky_track_of(tl_sky_object object, tl_lat_lon place, double start, double end) {
    tl_vec3 up = tl_direction(0, place.lat);
    tl_sky_track track = {
        .start = start,
        .end = end,
        .observer_km = tl_sea_level_km(up),
        .up = up,
        .radius_km = object.star ? 0 : tl_sky_bodies[object.body].radius_km,
    };
    for (int i = 0; i < TL_TRACK_SAMPLES; i++) {
        double time = start + (end - start) * i / (TL_TRACK_SAMPLES - 1);
        tl_viewpoint centre = tl_viewpoint_at(time, NULL);
        tl_apparent seen = tl_apparent_object(&centre, object);
        double distance_km = object.star ? STAR_DISTANCE_KM : seen.distance_au * TL_AU_KM;
        track.samples_km[i] = tl_times(seen.direction, distance_km);
        track.sidereal_times[i == 0 ? 0 : 1] = centre.sun.sidereal_time + place.lon;
    }
    double steady_end = track.sidereal_times[0] + SIDEREAL_RAD_S * (end - start);
    track.sidereal_times[1] = steady_end + tl_wrap_angle(track.sidereal_times[1] - steady_end);
    return track;
}

static double fraction_of(const tl_sky_track *track, double time) {
    return (time - track->start) / (track->end - track->start);
}

/* This is Lagrange's interpolation formula. */
tl_vec3 tl_track_geocentric_km(const tl_sky_track *track, double time) {
    double x = fraction_of(track, time) * (TL_TRACK_SAMPLES - 1);
    tl_vec3 sum = {0};
    for (int i = 0; i < TL_TRACK_SAMPLES; i++) {
        double numerator = 1;
        double denominator = 1;
        for (int j = 0; j < TL_TRACK_SAMPLES; j++) {
            numerator *= j == i ? 1 : x - j;
            denominator *= j == i ? 1 : i - j;
        }
        sum = tl_add(sum, tl_times(track->samples_km[i], numerator / denominator));
    }
    return sum;
}

tl_vec3 tl_track_topocentric_km(const tl_sky_track *track, double time) {
    const double *ends = track->sidereal_times;
    tl_mat4 turn = tl_rotation_y(-(ends[0] + (ends[1] - ends[0]) * fraction_of(track, time)));
    tl_vec3 from_centre_km = tl_transform_direction(&turn, tl_track_geocentric_km(track, time));
    return tl_sub(from_centre_km, track->observer_km);
}

typedef struct {
    const tl_sky_track *track;
    tl_disc_edge edge;
} tracked_edge;

/* Returns a height that is positive while the edge is seen above the horizon. It is the sine of the
 * centre's altitude, less the value of that sine when the edge is on the horizon. The centre is
 * then within a degree of the horizon, so the angle can stand for its sine, with an error under
 * 0.2″. */
static double height_of_edge(const void *context, double time) {
    const tracked_edge *of = context;
    tl_vec3 seen_km = tl_track_topocentric_km(of->track, time);
    double height_km = tl_dot(seen_km, of->track->up) + (int)of->edge * of->track->radius_km;
    return height_km / tl_length(seen_km) + TL_HORIZON_REFRACTION;
}

bool tl_track_is_up(const tl_sky_track *track, tl_disc_edge edge, double time) {
    return height_of_edge(&(tracked_edge){track, edge}, time) > 0;
}

double tl_track_horizon_crossing(const tl_sky_track *track, tl_disc_edge edge,
                                 tl_crossing direction, double start, double end) {
    tl_function height = {height_of_edge, &(tracked_edge){track, edge}};
    return tl_find_crossing(height, MAX_CURVATURE, direction, start, end);
}

static double east_of_meridian(const void *track, double time) {
    return tl_normalize(tl_track_topocentric_km(track, time)).x;
}

double tl_track_transit(const tl_sky_track *track, double start, double end) {
    tl_function east = {east_of_meridian, track};
    return tl_find_crossing(east, MAX_CURVATURE, TL_DOWNWARD, start, end);
}
