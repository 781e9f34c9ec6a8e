#include "scenes/shape_points.h"

#include "base/mat4.h"
#include "sim/globe.h"

void tl_sphere_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    (void)patch;
    *position = *normal = tl_direction(u * TL_TURN, (0.5 - v) * TL_PI);
}

void tl_cube_point(int face, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    tl_mat4 turn = face < 4 ? tl_rotation_y(face * TL_PI / 2) : tl_rotation_x((face - 4.5) * TL_PI);
    *position = tl_transform_point(&turn, (tl_vec3){2 * u - 1, 1 - 2 * v, 1});
    *normal = tl_column(&turn, 2);
}

void tl_disc_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    (void)patch;
    *position = tl_times(tl_direction(u * TL_TURN, 0), v);
    *normal = (tl_vec3){0, 1, 0};
}

/* Patches 0, 1 and 2 are the top, the side and the base. The base has radius 1, and the top has
 * radius `top`. */
static void taper_point(int patch, double u, double v, double top, tl_vec3 *position,
                        tl_vec3 *normal) {
    tl_vec3 outward = tl_direction(u * TL_TURN, 0);
    const double radii[] = {top * v, top + (1 - top) * v, 1 - v};
    *position = tl_times(outward, radii[patch]);
    position->y = patch == 1 ? 1 - 2 * v : 1 - patch;
    *normal =
        patch == 1 ? tl_direction(u * TL_TURN, atan((1 - top) / 2)) : (tl_vec3){0, 1 - patch, 0};
}

void tl_cylinder_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    taper_point(patch, u, v, 1, position, normal);
}

void tl_cone_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    taper_point(patch, u, v, 0, position, normal);
}

void tl_band_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    tl_disc_point(patch, u, TL_BAND_HOLE + (1 - TL_BAND_HOLE) * v, position, normal);
}

void tl_torus_point(int patch, double u, double v, tl_vec3 *position, tl_vec3 *normal) {
    (void)patch;
    *normal = tl_direction(u * TL_TURN, -v * TL_TURN);
    *position = tl_add(tl_direction(u * TL_TURN, 0), tl_times(*normal, TL_TORUS_TUBE));
}
