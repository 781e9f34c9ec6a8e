/* Rotations as unit quaternions, and as Euler angles. Angles are radians, and right-handed. */
#pragma once

#include "base/mat4.h"

typedef struct {
    double x, y, z, w;
} tl_quat;

/* The axis may have any length but zero. */
tl_quat tl_quat_about(tl_vec3 axis, double angle);

/* a × b: b acts first. */
tl_quat tl_quat_mul(tl_quat a, tl_quat b);
double tl_quat_dot(tl_quat a, tl_quat b);
tl_quat tl_quat_normalize(tl_quat q);

/* The angle of the shortest turn from one to the other, 0 to pi. */
double tl_quat_angle_between(tl_quat a, tl_quat b);

/* Along that turn at an even pace, from a at 0 to b at 1. */
tl_quat tl_slerp(tl_quat a, tl_quat b, double share);

tl_mat4 tl_quat_matrix(tl_quat q);

/* Euler angles stand for Rx(x)·Ry(y)·Rz(z). Where y is a right angle only the sum or the difference
 * of the others counts, and z comes back as 0. */
tl_quat tl_quat_from_euler(tl_vec3 angles);
tl_vec3 tl_euler_from_quat(tl_quat q);

/* Scale first, then turn, then move. */
typedef struct {
    tl_vec3 translation;
    tl_quat rotation;
    tl_vec3 scale;
} tl_trs;

tl_mat4 tl_trs_matrix(const tl_trs *trs);

/* The reverse, for a matrix with no shear. A mirror image comes back as a negative x scale. */
tl_trs tl_trs_from_matrix(const tl_mat4 *matrix);
