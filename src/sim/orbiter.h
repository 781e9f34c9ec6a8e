/* One satellite, whichever theory moves it. */
#pragma once

#include "sim/kepler.h"
#include "sim/sgp4.h"

typedef struct {
    tl_sgp4 *sgp4;    /* a propagator of just one */
    tl_kepler kepler; /* if that is NULL */
} tl_orbiter;

/* Whether a position in TEME lies inside the WGS84 ellipsoid. */
bool tl_is_under_ground(tl_vec3 position_km);

/* The motion is NaN unless the status is ok. A Kepler orbit counts as decayed while it is under the
 * ground. */
tl_orbit_status tl_orbiter_at(const tl_orbiter *orbiter, double unix_seconds, tl_motion *motion);
