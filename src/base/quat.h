/* Rotations as unit quaternions and as Euler angles. Angles are in radians and follow the
 * right-hand rule. */
#pragma once

#include "base/mat4.h"

typedef struct {
    double x, y, z, w;
} tl_quat;

/* Returns the rotation about an axis, which may have any length except zero. */
tl_quat tl_quat_about(tl_vec3 axis, double angle);

/* Returns the product a × b, which applies b first. */
tl_quat tl_quat_mul(tl_quat a, tl_quat b);
double tl_quat_dot(tl_quat a, tl_quat b);
tl_quat tl_quat_normalize(tl_quat q);

/* Returns the angle of the shortest rotation from a to b, from 0 to pi. */
double tl_quat_angle_between(tl_quat a, tl_quat b);

/* Spherical linear interpolation: rotates at a constant rate from a, when `share` is 0, to b, when
 * it is 1. */
tl_quat tl_slerp(tl_quat a, tl_quat b, double share);

tl_mat4 tl_quat_matrix(tl_quat q);

/* Returns the rotation Rx(x)·Ry(y)·Rz(z) for the Euler angles (x, y, z). */
tl_quat tl_quat_from_euler(tl_vec3 angles);
/* Does the reverse of tl_quat_from_euler(). When y is ±90° (gimbal lock), only the sum or
 * difference of x and z matters, so the function returns z = 0. */
tl_vec3 tl_euler_from_quat(tl_quat q);

/* A transform as translation, rotation and scale (TRS). It scales first and translates last. */
typedef struct {
    tl_vec3 translation;
    tl_quat rotation;
    tl_vec3 scale;
} tl_trs;

tl_mat4 tl_trs_matrix(const tl_trs *trs);

/* Decomposes a matrix that has no shear. A reflection becomes a negative x scale. */
tl_trs tl_trs_from_matrix(const tl_mat4 *matrix);
