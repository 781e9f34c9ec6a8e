/* Triangulates polygons by ear clipping. */
#pragma once

#include "base/vec3.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct tl_polygon_corner {
    tl_vec3 position;
    int previous, next; /* used internally by tl_triangulate_polygon() */
} tl_polygon_corner;

/* Returns a normal whose length is twice the polygon's area. The polygon need not be exactly
 * planar. */
tl_vec3 tl_polygon_normal(const tl_polygon_corner *corners, int count);

/* Writes count − 2 triangles with the same winding as the polygon, even if the polygon crosses
 * itself. For a concave polygon it calls `spend` with the number of steps that it is about to take,
 * so that the caller can limit the work. It fails only if `spend` returns false. */
bool tl_triangulate_polygon(tl_polygon_corner *corners, int count, int (*triangles)[3],
                            bool (*spend)(void *budget, uint64_t steps), void *budget);
