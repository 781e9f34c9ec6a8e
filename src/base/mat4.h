/* Affine transforms in double precision: column-major, right-handed, acting on column vectors. */
#pragma once

#include "base/vec3.h"

/* Row r of column c is m[4 * c + r]. */
typedef struct {
    double m[16];
} tl_mat4;

tl_mat4 tl_identity(void);
tl_mat4 tl_translation(tl_vec3 offset);
tl_mat4 tl_scaling(double factor);

/* Anticlockwise when the axis points at the viewer. */
tl_mat4 tl_rotation_x(double radians);
tl_mat4 tl_rotation_y(double radians);
tl_mat4 tl_rotation_z(double radians);

/* The transform that takes the unit axes to x, y and z. */
tl_mat4 tl_basis(tl_vec3 x, tl_vec3 y, tl_vec3 z);

/* a × b: b acts first. */
tl_mat4 tl_mul(tl_mat4 a, tl_mat4 b);

/* position × rotation × scale: scale first, then turn, then move. */
tl_mat4 tl_compose(tl_vec3 position, tl_mat4 rotation, double scale);

/* The inverse of a pure rotation, which is its transpose. */
tl_mat4 tl_inverse_rotation(tl_mat4 rotation);

/* Of any affine transform; the identity for one that has none. */
tl_mat4 tl_inverse(const tl_mat4 *matrix);

/* Columns 0 to 2 are the transformed axes; column 3 is the position. */
tl_vec3 tl_column(const tl_mat4 *matrix, int index);

tl_vec3 tl_transform_point(const tl_mat4 *matrix, tl_vec3 point);
tl_vec3 tl_transform_direction(const tl_mat4 *matrix, tl_vec3 direction);
