/* Converts distances on a projected map to distances on the ground. */
#include "formats/terrain/projection.h"

#include <math.h>

double tl_ground_step(const tl_projection *map, double column, double row, double across,
                      double down) {
    double latitude = map->first_latitude - row * map->latitude_per_row;
    double width = cos(latitude) / cos(map->standard_parallel);
    double from_pole = hypot(column - map->pole_column, row - map->pole_row);
    double scale = 1 - map->shrink + map->growth * from_pole * from_pole;
    return map->is_unknown ? NAN : hypot(width * across, down) / scale;
}

/* Integrates the step length along the line with Simpson's rule. */
double tl_ground_length(const tl_projection *map, const int from[2], const int to[2]) {
    enum { INTERVALS = 32 };
    double across = to[0] - from[0];
    double down = to[1] - from[1];
    double first = tl_ground_step(map, from[0], from[1], across, down);
    /* The sum is taken over each step's difference from the first step. On a flat map all
     * differences are 0, so the result has no rounding error. */
    double change = 0;
    for (int i = 1; i <= INTERVALS; i++) {
        double share = (double)i / INTERVALS;
        double step =
            tl_ground_step(map, from[0] + share * across, from[1] + share * down, across, down);
        change += (i == INTERVALS ? 1 : i % 2 ? 4 : 2) * (step - first);
    }
    return first + change / (3 * INTERVALS);
}
