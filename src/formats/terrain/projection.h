/* How large the pixels of a map are on the ground. The body is taken as a sphere, and the formulas
 * are those of Snyder, Map Projections: A Working Manual (1987), chapters 12 and 21. */
#pragma once

#include <stdbool.h>

/* All zeros make a flat map, whose pixels have the same size everywhere. Angles are radians. */
typedef struct {
    /* Simple cylindrical and equirectangular: pixels get narrower toward the poles. */
    double first_latitude, latitude_per_row, standard_parallel;
    /* Polar stereographic: the map's scale is 1 - shrink + growth * r², at r pixels from the pole.
     */
    double pole_column, pole_row, shrink, growth;
    /* The map is too large to be taken as flat, and its projection is none of those. */
    bool is_unknown;
} tl_projection;

/* The length on the ground of a short step from a place on the map. The step and the length are in
 * pixels of the map's stated size. NaN if the projection is unknown. */
double tl_ground_step(const tl_projection *map, double column, double row, double across,
                      double down);

/* The same for a straight line on the map, between two pixels. */
double tl_ground_length(const tl_projection *map, const int from[2], const int to[2]);
