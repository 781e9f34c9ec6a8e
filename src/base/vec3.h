/* 3D vectors in double precision, passed by value. */
#pragma once

#include <math.h>

typedef struct {
    double x, y, z;
} tl_vec3;

static inline tl_vec3 tl_add(tl_vec3 a, tl_vec3 b) {
    return (tl_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tl_vec3 tl_sub(tl_vec3 a, tl_vec3 b) {
    return (tl_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tl_vec3 tl_times(tl_vec3 v, double factor) {
    return (tl_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double tl_dot(tl_vec3 a, tl_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tl_vec3 tl_cross(tl_vec3 a, tl_vec3 b) {
    return (tl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double tl_length(tl_vec3 v) {
    return sqrt(tl_dot(v, v));
}

/* Scales a vector to unit length. The zero vector is returned unchanged. */
static inline tl_vec3 tl_normalize(tl_vec3 v) {
    double length = tl_length(v);
    return length > 0 ? tl_times(v, 1 / length) : v;
}

/* Returns the angle between two vectors, in radians. Unlike the arc cosine of the dot product, this
 * formula is accurate for small angles. */
static inline double tl_angle_between(tl_vec3 a, tl_vec3 b) {
    return atan2(tl_length(tl_cross(a, b)), tl_dot(a, b));
}

/* Ray-sphere intersection. Returns the distance along the unit direction at which the ray enters
 * the sphere, or a negative number if the ray misses the sphere or starts inside it. */
static inline double tl_ray_to_sphere(tl_vec3 from, tl_vec3 direction, tl_vec3 centre,
                                      double radius) {
    tl_vec3 offset = tl_sub(centre, from);
    double nearest = tl_dot(offset, direction);
    double half_chord_squared = radius * radius - tl_dot(offset, offset) + nearest * nearest;
    return half_chord_squared < 0 ? -1 : nearest - sqrt(half_chord_squared);
}
