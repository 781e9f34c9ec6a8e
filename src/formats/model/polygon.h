/* Triangulation of convex and concave polygons. */
#pragma once

#include "formats/model/builder.h"

typedef struct {
    tl_vec3 position;
    int previous, next; /* used internally by tl_triangulate_polygon() */
} tl_polygon_corner;

/* Returns a normal whose length is twice the polygon's area. The polygon need not be exactly
 * planar. */
tl_vec3 tl_polygon_normal(const tl_polygon_corner *corners, int count);

/* Writes count − 2 triangles with the same winding as the polygon, even if the polygon crosses
 * itself. It fails only if the work exceeds the builder's budget. */
bool tl_triangulate_polygon(tl_builder *b, tl_polygon_corner *corners, int count,
                            int (*triangles)[3]);
