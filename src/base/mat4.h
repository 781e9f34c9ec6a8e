/* 4 × 4 matrices for affine transforms, in double precision. They are column-major and
 * right-handed, and act on column vectors. */
#pragma once

#include "base/vec3.h"

/* Row r of column c is m[4 * c + r]. */
typedef struct {
    double m[16];
} tl_mat4;

tl_mat4 tl_identity(void);
tl_mat4 tl_translation(tl_vec3 offset);
tl_mat4 tl_scaling(double factor);

/* In these three rotations, a positive angle turns anticlockwise when the axis points at the
 * viewer. */
tl_mat4 tl_rotation_x(double radians);
tl_mat4 tl_rotation_y(double radians);
tl_mat4 tl_rotation_z(double radians);

/* Returns the transform whose columns are x, y and z. It maps the X, Y and Z axes to these
 * vectors. */
tl_mat4 tl_basis(tl_vec3 x, tl_vec3 y, tl_vec3 z);

/* Returns the product a × b, which applies b first. */
tl_mat4 tl_mul(tl_mat4 a, tl_mat4 b);

/* Returns translation × rotation × scale, which scales first, then rotates, then translates. */
tl_mat4 tl_compose(tl_vec3 position, tl_mat4 rotation, double scale);

/* Returns the inverse of a pure rotation, which is its transpose. */
tl_mat4 tl_inverse_rotation(tl_mat4 rotation);

/* Inverts any affine transform. A singular matrix gives the identity. */
tl_mat4 tl_inverse(const tl_mat4 *matrix);

/* Returns a column of the matrix. Columns 0 to 2 are the transformed axes, and column 3 is the
 * translation. */
tl_vec3 tl_column(const tl_mat4 *matrix, int index);

tl_vec3 tl_transform_point(const tl_mat4 *matrix, tl_vec3 point);
tl_vec3 tl_transform_direction(const tl_mat4 *matrix, tl_vec3 direction);
