/* Map projections, which determine the size of each pixel on the ground. The body is treated as a
 * sphere. The formulas are from Snyder, Map Projections: A Working Manual (1987), chapters 12 and
 * 21. */
#pragma once

#include <stdbool.h>

/* All zeros means a flat map, whose pixels have the same size everywhere. Angles are in radians. */
typedef struct {
    /* Simple cylindrical and equirectangular: pixels get narrower toward the poles. */
    double first_latitude, latitude_per_row, standard_parallel;
    /* Polar stereographic: the map's scale is 1 - shrink + growth * r², at r pixels from
     * the pole. */
    double pole_column, pole_row, shrink, growth;
    /* True if the projection is neither of the above and the map is too large to be treated as
     * flat. */
    bool is_unknown;
} tl_projection;

/* Returns the ground length of a short step from a point on the map, or NaN if the projection is
 * unknown. Both the step and the result are in pixels of the map's stated size. */
double tl_ground_step(const tl_projection *map, double column, double row, double across,
                      double down);

/* Returns the ground length of a straight line between two pixels, in the same unit. */
double tl_ground_length(const tl_projection *map, const int from[2], const int to[2]);
