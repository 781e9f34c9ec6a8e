/* Small helpers for vertex data: conversion between float arrays and vectors, and
 * bounding boxes. */
#pragma once

#include "formats/model.h"

static inline tl_vec3 tl_vec3_at(const float *triples, size_t index) {
    return (tl_vec3){triples[3 * index], triples[3 * index + 1], triples[3 * index + 2]};
}

static inline void tl_put_vec3(float *out, tl_vec3 v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

/* Scales a normal to unit length. A zero normal, from a triangle with no area, becomes +Y. */
static inline tl_vec3 tl_unit_normal(tl_vec3 normal) {
    return tl_length(normal) > 0 ? tl_normalize(normal) : (tl_vec3){0, 1, 0};
}

/* Converts a quaternion from a file to a rotation by normalising it. A quaternion that is nearly of
 * unit length, as when a file rounds √½ to 0.707, is left unchanged to match other viewers. */
static inline tl_quat tl_as_rotation(tl_quat q) {
    double square = tl_quat_dot(q, q);
    return fabs(square - 1) < 0.01 ? q : square > 0 ? tl_quat_normalize(q) : (tl_quat){.w = 1};
}

static inline tl_model_bounds tl_no_bounds(void) {
    return (tl_model_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void tl_extend_range(double *min, double *max, double x) {
    *min = x < *min ? x : *min;
    *max = x > *max ? x : *max;
}

static inline void tl_extend_bounds(tl_model_bounds *bounds, tl_vec3 point) {
    tl_extend_range(&bounds->min.x, &bounds->max.x, point.x);
    tl_extend_range(&bounds->min.y, &bounds->max.y, point.y);
    tl_extend_range(&bounds->min.z, &bounds->max.z, point.z);
}
