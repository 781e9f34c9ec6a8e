/* The apparent place of a star. */
#pragma once

#include "sim/ephemeris.h"

typedef struct {
    float direction[3];     /* a unit vector in the j2000 frame, in the year 2000 */
    float proper_motion[3]; /* the change of `direction` in a Julian year */
    float magnitude;
    float colour_index; /* B−V */
} tl_catalogue_star;

/* Returns the star's direction in the equator frame, with proper motion, precession, nutation and
 * aberration. */
tl_vec3 tl_apparent_star(const tl_viewpoint *viewpoint, const tl_catalogue_star *star);
