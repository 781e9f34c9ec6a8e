/* The umbra and penumbra that a sphere casts in sunlight. */
#pragma once

#include "base/vec3.h"

#define TL_SUN_RADIUS_KM 696000.0
#define TL_AU_KM 149597870.7

/* Returns the visible fraction of the Sun's disc: 0 in the body's umbra, and 1 outside its
 * penumbra. Both positions are relative to the observer. */
double tl_sunlit_fraction(tl_vec3 sun_km, tl_vec3 body_km, double body_radius_km);
