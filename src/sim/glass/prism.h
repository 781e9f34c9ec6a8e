/* Convex prisms, which both shards and boxes are, and where two of them touch. */
#pragma once

#include "sim/glass.h"

enum { TL_MAX_TOUCHES = 4 * TL_GLASS_MAX_CORNERS };

/* Overlap that is let be, so that things at rest stay in touch. */
#define TL_SLOP 2e-4

/* In the world's frame. Side i joins corners i and i + 1. */
typedef struct {
    int count;
    double half_thickness, radius;
    tl_vec3 centre, axis;
    tl_vec3 corners[TL_GLASS_MAX_CORNERS]; /* from the centre, midway between the two caps */
    tl_vec3 sides[TL_GLASS_MAX_CORNERS];   /* outward unit normals */
} tl_prism;

/* Points on or between two surfaces. A negative gap is an overlap. */
typedef struct {
    tl_vec3 normal; /* out of the second thing, towards the first */
    int count;
    tl_vec3 points[TL_MAX_TOUCHES];
    double gaps[TL_MAX_TOUCHES];
} tl_touch;

/* `axes` are the outline's x, y and z in the world. */
void tl_prism_place(tl_prism *prism, const tl_glass_outline *outline, double thickness,
                    tl_vec3 centre, const tl_vec3 *axes);

/* There are twice as many as corners. */
static inline tl_vec3 tl_prism_vertex(const tl_prism *prism, int index) {
    double height = index % 2 ? prism->half_thickness : -prism->half_thickness;
    return tl_add(tl_add(prism->centre, prism->corners[index / 2]), tl_times(prism->axis, height));
}

/* Finds the points whose gap is less than `reach`; false if there is none. */
bool tl_prisms_touch(const tl_prism *a, const tl_prism *b, double reach, tl_touch *touch);
