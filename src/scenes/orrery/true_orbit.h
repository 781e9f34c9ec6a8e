/* The true orbits that the nodes of a system can follow.
 *
 * Vectors are in the space of the node's parent. The plane y = 0 is the ecliptic of the year 2000,
 * and the Earth is toward +X at the June solstice, as in the orrery's own models. */
#pragma once

#include "formats/system.h"
#include "sim/kepler.h"

/* The bodies' positions at one time. Each is computed when it is first needed, so that any number
 * of nodes can follow a body at the cost of one. Start with only `unix_seconds` set. */
typedef struct {
    double unix_seconds;
    bool is_known[TL_TRUE_ORBIT_COUNT];
    tl_vec3 position_au[TL_TRUE_ORBIT_COUNT];
} tl_body_positions;

tl_vec3 tl_true_orbit_position(const tl_true_orbit *orbit, tl_body_positions *bodies);

/* Returns the osculating ellipse, which fits the body's position and velocity at this time. The
 * body is at anomaly 0. */
tl_ellipse tl_true_orbit_ellipse(const tl_true_orbit *orbit, double unix_seconds);

/* Returns an upper bound on the distance from the parent's origin. */
double tl_true_orbit_reach(const tl_true_orbit *orbit);

double tl_true_orbit_period_s(const tl_true_orbit *orbit);
