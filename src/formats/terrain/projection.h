/* Map projections, which determine the size of each pixel on the ground. The body is treated as a
 * sphere. The formulas are from Snyder, Map Projections: A Working Manual (1987), chapters 12 and
 * 21. */
#pragma once

#include <stdbool.h>

/* A map projection. Angles are in radians. If all fields are zero, the map is flat, and its pixels
 * have the same ground size everywhere. */
typedef struct {
    /* These fields describe a simple cylindrical or equirectangular map, whose pixels cover less
     * ground from east to west towards the poles. */
    double first_latitude, latitude_per_row, standard_parallel;
    /* These fields describe a polar stereographic map. At r pixels from the pole, the map's scale
     * factor (map distance over ground distance) is 1 - shrink + growth * r². */
    double pole_column, pole_row, shrink, growth;
    /* True if the projection is neither of the above and the map is too large to be treated as
     * flat. */
    bool is_unknown;
} tl_projection;

/* Returns the length on the ground of a short step on the map, or NaN if the projection is unknown.
 * The step starts at (column, row), and goes `across` columns and `down` rows. Multiply the result
 * by the raster's metres_per_pixel to get metres. */
double tl_ground_step(const tl_projection *map, double column, double row, double across,
                      double down);

/* Returns the length on the ground of a straight line between two pixels, in the same unit as
 * tl_ground_step(). */
double tl_ground_length(const tl_projection *map, const int from[2], const int to[2]);
