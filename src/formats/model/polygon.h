/* Cutting a polygon, convex or not, into triangles. */
#pragma once

#include "formats/model/builder.h"

typedef struct {
    tl_vec3 position;
    int previous, next; /* tl_cut_polygon's own */
} tl_polygon_corner;

/* Twice the area long. It serves a polygon that is not quite flat, too. */
tl_vec3 tl_polygon_normal(const tl_polygon_corner *corners, int count);

/* Writes count − 2 triangles that run the same way round as the polygon. Even one that crosses
 * itself gets that many. It fails only if it cannot pay for its work. */
bool tl_cut_polygon(tl_builder *b, tl_polygon_corner *corners, int count, int (*triangles)[3]);
