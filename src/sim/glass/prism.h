/* Collision detection between convex prisms, which represent both shards and boxes. */
#pragma once

#include "sim/glass.h"

enum { TL_MAX_MANIFOLD_POINTS = 4 * TL_GLASS_MAX_CORNERS };

/* This much overlap is tolerated, so that resting bodies stay in contact. */
#define TL_SLOP 2e-4

/* A prism in world space. Side i joins corners i and i + 1. */
typedef struct {
    int count;
    double half_thickness, radius;
    tl_vec3 centre, axis;
    tl_vec3 corners[TL_GLASS_MAX_CORNERS]; /* relative to the centre, midway between the two caps */
    tl_vec3 sides[TL_GLASS_MAX_CORNERS];   /* outward unit normals */
} tl_prism;

/* A contact manifold: points on or between two surfaces. A negative gap is an overlap. */
typedef struct {
    tl_vec3 normal; /* points from the second body towards the first */
    int count;
    tl_vec3 points[TL_MAX_MANIFOLD_POINTS];
    double gaps[TL_MAX_MANIFOLD_POINTS];
} tl_manifold;

/* Places a prism in the world. `axes` holds the outline's x, y and z axes in world space. */
void tl_prism_place(tl_prism *prism, const tl_glass_outline *outline, double thickness,
                    tl_vec3 centre, const tl_vec3 *axes);

/* A prism has two vertices for each corner of its outline. */
static inline tl_vec3 tl_prism_vertex(const tl_prism *prism, int index) {
    double height = index % 2 ? prism->half_thickness : -prism->half_thickness;
    return tl_add(tl_add(prism->centre, prism->corners[index / 2]), tl_times(prism->axis, height));
}

/* Finds the contact points whose gap is less than `reach`. Returns false if there are none. */
bool tl_collide_prisms(const tl_prism *a, const tl_prism *b, double reach, tl_manifold *manifold);
