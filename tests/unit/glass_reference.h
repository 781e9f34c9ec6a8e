/* Measures shards from their outlines and poses, by different methods from those of the
 * simulation. */
#pragma once

#include "sim/glass/world.h"

/* Sums a fan of triangles round the first corner. */
double outline_area(const tl_glass_outline *outline);

/* How far a point is inside an outline; negative outside. */
double depth_in_outline(const tl_glass_outline *outline, tl_glass_point point);

/* The sum of m r × (ω × r) over points of the shard, in the world's frame. */
tl_vec3 angular_momentum(const tl_body *body);

/* Kinetic energy, plus potential energy measured from y = 0. */
double total_energy(const tl_world *world);

typedef struct {
    int count;
    tl_vec3 vertices[2 * TL_GLASS_MAX_CORNERS]; /* a lower and an upper vertex for each corner */
} solid;

solid solid_of(const tl_glass_outline *outline, double thickness, tl_glass_pose pose);
solid solid_of_box(const tl_glass_box *box);

/* The penetration depth, which is the shortest move that would separate the solids. If they are
 * apart, the result is negative, and its size is at most their distance. */
double overlap_of(const solid *a, const solid *b);
