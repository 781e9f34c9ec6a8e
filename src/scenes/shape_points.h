/* The shapes of base/shape.h as parametric surfaces of one or more patches. On a patch, u and v run
 * from 0 to 1, with u to the right and v downward as seen from outside. */
#pragma once

#include "base/vec3.h"

#define TL_BAND_HOLE 0.62  /* the band's inner radius; its outer radius is 1 */
#define TL_TORUS_TUBE 0.03 /* the radius of the tube, whose centre line has radius 1 */

typedef void tl_shape_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal);

/* The cube has six patches, the cylinder and the cone have three, and the others have one. */
tl_shape_point tl_sphere_point, tl_cube_point, tl_disc_point, tl_cylinder_point, tl_cone_point,
    tl_band_point, tl_torus_point;
