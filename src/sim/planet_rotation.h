/* The rotation of the Sun and the planets, as the IAU defines it. The Moon's is in sim/moon.h. */
#pragma once

#include "sim/ephemeris.h"

/* Returns the direction of a body's north pole in the j2000 frame. `centuries` is the time as
 * tl_centuries_tt() gives it. */
tl_vec3 tl_north_pole_j2000(tl_sky_body body, double centuries);

/* Returns the rotation from a body's own frame to the j2000 frame. The body's north pole is +Y, and
 * its longitude 180° is +Z. */
tl_mat4 tl_j2000_from_body(tl_sky_body body, double centuries);
