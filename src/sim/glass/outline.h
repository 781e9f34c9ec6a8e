/* Convex polygons. */
#pragma once

#include "sim/glass.h"

typedef struct {
    double area;
    tl_glass_point centroid;
    double xx, yy, xy; /* the integrals of x², y² and xy over the area, from the origin */
} tl_moments;

tl_moments tl_outline_moments(const tl_glass_outline *outline);

/* Cuts along the line through a point. `whole` keeps what is behind the normal and `front` gets
 * the rest. False, with `whole` as it was, if a part would be empty or have too many corners. */
bool tl_outline_split(tl_glass_outline *whole, tl_glass_point through, tl_glass_point normal,
                      tl_glass_outline *front);

/* The least and the greatest dot product of a corner with the direction. */
void tl_outline_extent(const tl_glass_outline *outline, tl_glass_point direction, double *low,
                       double *high);
