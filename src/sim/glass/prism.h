/* Collision detection between convex prisms, which represent both shards and boxes. */
#pragma once

#include "sim/glass.h"

enum { TL_MAX_MANIFOLD_POINTS = 4 * TL_GLASS_MAX_CORNERS };

/* The depth of overlap that is tolerated, in metres. A small overlap keeps resting bodies in
 * contact. */
#define TL_SLOP 2e-4

/* A prism in world space. Its two polygonal faces are called caps, and `axis` is their normal. Side
 * face i joins corners i and i + 1. */
typedef struct {
    int count;
    double half_thickness, radius;
    tl_vec3 centre, axis;
    tl_vec3 corners[TL_GLASS_MAX_CORNERS]; /* relative to the centre, midway between the two caps */
    tl_vec3 sides[TL_GLASS_MAX_CORNERS];   /* outward unit normals */
} tl_prism;

/* A contact manifold is the set of contact points between two bodies. Each point has a gap, which
 * is the distance between the two surfaces there. A negative gap is an overlap. */
typedef struct {
    tl_vec3 normal; /* points from the second body towards the first */
    int count;
    tl_vec3 points[TL_MAX_MANIFOLD_POINTS];
    double gaps[TL_MAX_MANIFOLD_POINTS];
} tl_manifold;

/* Places a prism in the world. `axes` holds the outline's x, y and z axes in world space. */
void tl_prism_place(tl_prism *prism, const tl_glass_outline *outline, double thickness,
                    tl_vec3 centre, const tl_vec3 *axes);

/* Returns a vertex in world space. Corner i of the outline gives the vertices 2i and 2i + 1, one on
 * each cap. */
static inline tl_vec3 tl_prism_vertex(const tl_prism *prism, int index) {
    double height = index % 2 ? prism->half_thickness : -prism->half_thickness;
    return tl_add(tl_add(prism->centre, prism->corners[index / 2]), tl_times(prism->axis, height));
}

/* Finds the contact points whose gap is less than `reach`. Returns false if there are none. */
bool tl_collide_prisms(const tl_prism *a, const tl_prism *b, double reach, tl_manifold *manifold);
