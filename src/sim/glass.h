/* A pane of glass that breaks at time 0, and its shards until they lie still.
 *
 * The shards are rigid prisms, moved in fixed steps whose results are kept. So a time gives the
 * same poses to the bit however it was reached. Units are metres, kilograms and seconds; y is up.
 */
#pragma once

#include "base/error.h"
#include "base/quat.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_GLASS_STEPS_PER_SECOND = 120,
    TL_GLASS_MAX_CORNERS = 8,
    TL_GLASS_MAX_SHARDS = 2000,
    TL_GLASS_MAX_BOXES = 1000,
    TL_GLASS_MAX_CACHE_BYTES = 96 << 20
};

typedef struct {
    tl_vec3 position;
    tl_quat rotation;
} tl_glass_pose;

/* `size` is the whole length along each of its own axes. */
typedef struct {
    tl_vec3 centre, size;
    tl_quat rotation;
} tl_glass_box;

typedef struct {
    /* Its own x and y are width and height, and z is thickness. */
    tl_glass_box pane;
    int shard_count;
    uint32_t seed;

    /* The figure. It strikes the pane at the point nearest to `position`, and carries along the
     * glass within about `radius` of that. */
    struct {
        tl_vec3 position, velocity;
        double mass, radius;
    } impact;

    /* The set, which never moves. It is copied. */
    const tl_glass_box *boxes;
    int box_count;

    /* The ground's y, or NaN where there is none; NULL for no ground at all. It must have no
     * cliffs, and give the same answers until the glass is restarted. */
    double (*ground)(const void *context, double x, double z);
    const void *ground_context;

    double gravity, density, friction, restitution;

    /* How long to simulate, after which the shards hold still. The cache takes 3,840 bytes for
     * each shard and second. */
    double duration;
} tl_glass_def;

/* 400 shards on Mars, from a pane of 3 m by 2.4 m that stands on the origin and is struck along
 * +z. There is no set and no ground. */
tl_glass_def tl_glass_defaults(void);

typedef struct {
    double x, y;
} tl_glass_point;

/* Convex, and anticlockwise seen from +z. */
typedef struct {
    int count;
    tl_glass_point corners[TL_GLASS_MAX_CORNERS];
} tl_glass_outline;

/* A shard's own frame has its centre of mass at the origin, and starts with the pane's axes. The
 * outline is in that frame, and reaches half the pane's thickness to each side in z. */
typedef struct {
    tl_glass_outline outline;
    tl_glass_point place; /* of its centre, from the pane's centre */
    double area, mass;
} tl_glass_shard;

typedef struct tl_glass tl_glass;

/* Breaks the pane and sets aside all the memory; it takes no step. NULL on failure. */
tl_glass *tl_glass_create(const tl_glass_def *def, tl_error *error);
void tl_glass_destroy(tl_glass *glass);

/* Forgets the steps, as it has to when the ground has changed. It allocates nothing. */
void tl_glass_restart(tl_glass *glass);

int tl_glass_shard_count(const tl_glass *glass);
const tl_glass_shard *tl_glass_shards(const tl_glass *glass);

/* What is left to the figure once the shards have taken their momentum. */
tl_vec3 tl_glass_figure_velocity(const tl_glass *glass);

/* Takes at most so many steps towards a time, which may be infinite. True if the poses up to that
 * time now need no more. */
bool tl_glass_advance(tl_glass *glass, double time, int max_steps);

/* The latest time whose poses need no more steps; infinite once all have been taken. */
double tl_glass_known_time(const tl_glass *glass);

/* Writes a pose for each shard, after taking any steps that are missing. Up to time 0 they make
 * the whole pane. */
void tl_glass_poses(tl_glass *glass, double time, tl_glass_pose *poses);

/* When the last shard came to rest; infinite if the steps so far have not shown that. */
double tl_glass_rest_time(const tl_glass *glass);
