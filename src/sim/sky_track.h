/* An object's path across one observer's sky, for a day at most.
 *
 * The search for an event needs the object's place at hundreds of times. A track evaluates the
 * ephemeris at only five, and interpolates between them. Times are Unix seconds. */
#pragma once

#include "sim/roots.h"
#include "sim/sky_object.h"

enum { TL_TRACK_SAMPLES = 5 };

/* Vectors in the observer's frame have +Y towards the north celestial pole, +Z where the meridian
 * crosses the celestial equator, and +X to the east. */
typedef struct {
    double start, end;
    tl_vec3 samples_km[TL_TRACK_SAMPLES]; /* from the Earth's centre, in the equator frame */
    double sidereal_times[2];             /* local, at the start and the end, without wrapping */
    tl_vec3 observer_km, up;              /* in the observer's frame */
    double radius_km;                     /* 0 for a star */
} tl_sky_track;

tl_sky_track tl_sky_track_of(tl_sky_object object, tl_lat_lon place, double start, double end);

/* Returns the object's apparent position from the Earth's centre, in the equator frame. */
tl_vec3 tl_track_geocentric_km(const tl_sky_track *track, double time);

/* Returns the object's apparent position from the observer, in the observer's frame. */
tl_vec3 tl_track_topocentric_km(const tl_sky_track *track, double time);

typedef enum { TL_LOWER_EDGE = -1, TL_UPPER_EDGE = 1 } tl_disc_edge;

/* Returns whether this edge of the object's disc is seen above the horizon. That is the case down
 * to an altitude of −34′, because of the standard refraction. */
bool tl_track_is_up(const tl_sky_track *track, tl_disc_edge edge, double time);

/* Each function returns the first such event from `start` to `end`, or NaN if there is none. */
double tl_track_horizon_crossing(const tl_sky_track *track, tl_disc_edge edge,
                                 tl_crossing direction, double start, double end);
double tl_track_transit(const tl_sky_track *track, double start, double end);
