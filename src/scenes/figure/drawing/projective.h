/* General 4 × 4 matrices, which may include a perspective. base/mat4.h has the affine ones. */
#pragma once

#include "base/mat4.h"

#include <stdbool.h>

/* Transforms a point and divides by w. The result is NaN unless w is positive. */
tl_vec3 tl_project(const tl_mat4 *matrix, tl_vec3 point);

bool tl_is_affine(const tl_mat4 *matrix);

/* Returns the first three numbers of a row. */
tl_vec3 tl_row(const tl_mat4 *matrix, int index);

/* Returns the length of the longest of the three transformed axes. */
double tl_largest_scale(const tl_mat4 *matrix);

/* Returns the inverse transpose, up to a positive factor. It transforms planes, and so normals.
 * Unlike the inverse, it exists also for a matrix that flattens space. */
tl_mat4 tl_normal_transform(const tl_mat4 *matrix);

/* Returns the inverse. A singular matrix gives numbers that are not finite. */
tl_mat4 tl_full_inverse(const tl_mat4 *matrix);

/* Finds the eye of a camera matrix in homogeneous coordinates. That is a position with w = 1, or
 * for a parallel projection the direction toward the eye with w = 0. */
tl_vec3 tl_eye_of(const tl_mat4 *view_projection, double *w);
