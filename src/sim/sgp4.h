/* The SGP4 orbit propagator with its deep-space extension (SDP4), for any number of satellites at
 * once.
 *
 * The theory is from Hoots and Roehrich, Spacetrack Report 3 (1980), as corrected by Vallado,
 * Crawford, Hujsak and Kelso (AIAA 2006-6753), with WGS72 constants. Results are in the TEME frame
 * (true equator, mean equinox). In TEME +Z points north, whereas in the frames of sim/globe.h +Y
 * does. The results never depend on the order of calls. */
#pragma once

#include "sim/elements.h"

#include <stdbool.h>

typedef enum { TL_ORBIT_OK, TL_ORBIT_DECAYED, TL_ORBIT_INVALID } tl_orbit_status;

static inline const char *tl_orbit_status_name(tl_orbit_status status) {
    return (const char *const[]){"ok", "decayed", "invalid"}[status];
}

/* The caller's output arrays, which list the satellites in the same order as the array of elements.
 * A satellite's position and velocity are NaN if its status is not TL_ORBIT_OK. */
typedef struct {
    double *position_km, *velocity_km_s; /* x, y and z for each satellite */
    uint8_t *status;
} tl_orbit_states;

typedef struct tl_sgp4 tl_sgp4;

/* Creates a propagator, or returns NULL if memory runs out. Standard SGP4 has a flaw: some time
 * after drag has brought a satellite down, the satellite reappears in orbit. This propagator keeps
 * such a satellite decayed. Set `is_raw` to get the standard behaviour. */
tl_sgp4 *tl_sgp4_create(const tl_elements *elements, int count, bool is_raw);
void tl_sgp4_destroy(tl_sgp4 *propagator);

/* Replaces the satellite of a propagator that was created with a count of 1, without allocating.
 * The new satellite is treated as if `is_raw` were false. */
void tl_sgp4_replace(tl_sgp4 *propagator, const tl_elements *elements);

/* Propagates all satellites to a Unix time, without allocating. Resonant orbits are integrated from
 * their epochs in half-day steps. The latest step is cached, so only the first call after a jump of
 * years is slow. */
void tl_sgp4_at(tl_sgp4 *propagator, double unix_seconds, tl_orbit_states states);
/* Like tl_sgp4_at(), but propagates each satellite to `minutes` after its own epoch. */
void tl_sgp4_after_epoch(tl_sgp4 *propagator, double minutes, tl_orbit_states states);
