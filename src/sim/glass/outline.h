/* Convex polygons in 2D: their moments, extents and splitting. */
#pragma once

#include "sim/glass.h"

typedef struct {
    double area;
    tl_glass_point centroid;
    double xx, yy, xy; /* the integrals of x², y² and xy over the area, about the origin */
} tl_moments;

tl_moments tl_outline_moments(const tl_glass_outline *outline);

/* Splits a polygon along the line that passes through the point `through` and is perpendicular to
 * `normal`. `front` gets the part that the normal points to, and `whole` keeps the other part.
 * Returns false and leaves `whole` unchanged if a part would be empty or have too many corners. */
bool tl_outline_split(tl_glass_outline *whole, tl_glass_point through, tl_glass_point normal,
                      tl_glass_outline *front);

/* Finds the minimum and maximum dot product of the corners with the direction. */
void tl_outline_extent(const tl_glass_outline *outline, tl_glass_point direction, double *low,
                       double *high);
