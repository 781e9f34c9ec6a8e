/* One satellite, which is propagated either by SGP4 or as a Keplerian orbit. */
#pragma once

#include "sim/kepler.h"
#include "sim/sgp4.h"

typedef struct {
    tl_sgp4 *sgp4;    /* a propagator for exactly one satellite */
    tl_kepler kepler; /* used if `sgp4` is NULL */
} tl_orbiter;

/* Returns whether a position in TEME lies inside the WGS84 ellipsoid. */
bool tl_is_under_ground(tl_vec3 position_km);

/* Computes the satellite's position and velocity, which are NaN unless the result is TL_ORBIT_OK. A
 * Keplerian orbit gives TL_ORBIT_DECAYED while the satellite is under the ground. */
tl_orbit_status tl_orbiter_at(const tl_orbiter *orbiter, double unix_seconds, tl_motion *motion);
