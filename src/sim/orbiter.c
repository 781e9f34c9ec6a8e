/* Propagates one satellite with SGP4 or as a Keplerian orbit. */
#include "sim/orbiter.h"

#include "sim/teme.h"

bool tl_is_under_ground(tl_vec3 position_km) {
    position_km.z /= 1 - TL_WGS84_FLATTENING;
    return tl_length(position_km) < TL_WGS84_EQUATOR_KM;
}

tl_orbit_status tl_orbiter_at(const tl_orbiter *orbiter, double unix_seconds, tl_motion *motion) {
    if (!orbiter->sgp4) {
        tl_kepler now = tl_kepler_at(&orbiter->kepler, unix_seconds);
        *motion = tl_kepler_motion(&now);
        if (!tl_is_under_ground(motion->position_km))
            return TL_ORBIT_OK;
        *motion = (tl_motion){{NAN, NAN, NAN}, {NAN, NAN, NAN}};
        return TL_ORBIT_DECAYED;
    }
    double r[3];
    double v[3];
    uint8_t status = TL_ORBIT_INVALID;
    tl_sgp4_at(orbiter->sgp4, unix_seconds, (tl_orbit_states){r, v, &status});
    *motion = (tl_motion){{r[0], r[1], r[2]}, {v[0], v[1], v[2]}};
    return (tl_orbit_status)status;
}
