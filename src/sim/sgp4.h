/* SGP4 with its deep-space part, for any number of satellites at once.
 *
 * The theory is that of Hoots and Roehrich, Spacetrack Report 3 (1980), as corrected by Vallado,
 * Crawford, Hujsak and Kelso (AIAA 2006-6753), with WGS72 constants. Results are in TEME, whose Z
 * points north, unlike the frames of sim/globe.h. They never depend on the order of calls. */
#pragma once

#include "sim/elements.h"

#include <stdbool.h>

typedef enum { TL_ORBIT_OK, TL_ORBIT_DECAYED, TL_ORBIT_INVALID } tl_orbit_status;

static inline const char *tl_orbit_status_name(tl_orbit_status status) {
    return (const char *const[]){"ok", "decayed", "invalid"}[status];
}

/* Arrays in the order of the elements. A satellite that is not ok has NaN for its numbers. */
typedef struct {
    double *position_km, *velocity_km_s; /* x, y, z of each */
    uint8_t *status;
} tl_orbit_states;

typedef struct tl_sgp4 tl_sgp4;

/* NULL if out of memory. Plain SGP4 brings a satellite back to life some time after drag has sunk
 * its mean orbit into the Earth; unless `is_raw`, such a satellite stays decayed. */
tl_sgp4 *tl_sgp4_create(const tl_elements *elements, int count, bool is_raw);
void tl_sgp4_destroy(tl_sgp4 *propagator);

/* Makes a propagator that was created with a count of 1 stand for another satellite, which is not
 * raw. Does not allocate. */
void tl_sgp4_replace(tl_sgp4 *propagator, const tl_elements *elements);

/* Neither allocates. Resonant orbits are integrated from their epochs in steps of half a day, and
 * the last step is kept, so a jump of years costs time once. */
void tl_sgp4_at(tl_sgp4 *propagator, double unix_seconds, tl_orbit_states states);
void tl_sgp4_after_epoch(tl_sgp4 *propagator, double minutes, tl_orbit_states states);
