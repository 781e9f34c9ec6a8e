/* What the air does to the view of the sky: refraction, extinction and the brightness of the sky.
 * Angles are in radians. The observer is at sea level, under a clear sky. */
#pragma once

#include "base/vec3.h"

/* Returns the direction in which something appears, from the direction that it would have without
 * air. Both are unit vectors in the horizon frame. shaders_es/sky/air.glsl does the same. */
tl_vec3 tl_refract(tl_vec3 direction);

/* Returns how many times as much air lies toward a direction as toward the zenith. `height` is the
 * sine of the apparent altitude. */
double tl_air_mass(double height);

/* The luminance of the zenith on a dark night, in cd/m². */
#define TL_NIGHT_LUMINANCE 2.2e-4

/* Returns the luminance of the sunlight that is scattered from the zenith, in cd/m². */
double tl_sunlit_luminance(double sun_altitude);

/* Returns the magnitude of the faintest star that the eye sees in a sky of this luminance. */
double tl_limiting_magnitude(double luminance);
