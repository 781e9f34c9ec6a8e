/* Rigid-body physics for a pane of glass that shatters at time 0.
 *
 * The shards are rigid prisms. They are simulated with a fixed time step, and every step is cached.
 * So a given time always gives bit-identical poses, however it was reached. Units are metres,
 * kilograms and seconds; y is up. */
#pragma once

#include "base/error.h"
#include "base/quat.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TL_GLASS_STEPS_PER_SECOND = 120,
    TL_GLASS_MAX_CORNERS = 8,
    TL_GLASS_MAX_SHARDS = 2000,
    TL_GLASS_MAX_BOXES = 1000
};

typedef struct {
    tl_vec3 position;
    tl_quat rotation;
} tl_glass_pose;

/* An oriented box. `size` is the full length along each of its local axes. */
typedef struct {
    tl_vec3 centre, size;
    tl_quat rotation;
} tl_glass_box;

typedef struct {
    /* The pane's local x is its width, y its height and z its thickness. */
    tl_glass_box pane;
    int shard_count;
    uint32_t seed;

    /* The impactor is the body that breaks the pane. It strikes the point of the pane that is
     * nearest to `position`, and mainly pushes the glass within about `radius` of that point. */
    struct {
        tl_vec3 position, velocity;
        double mass, radius;
    } impact;

    /* An array of static obstacles, which tl_glass_create() copies. */
    const tl_glass_box *boxes;
    int box_count;

    /* Returns the ground's height, or NaN where there is no ground. The pointer may be NULL for no
     * ground at all. The ground must have no cliffs, and must not change until tl_glass_restart()
     * is called. */
    double (*ground)(const void *context, double x, double z);
    const void *ground_context;

    double gravity, density, friction, restitution;

    /* The number of seconds to simulate. After this time the shards stay where they are. */
    double duration;
    /* The most memory that the cache of poses may take, at 3,840 bytes per shard per second. If the
     * whole duration does not fit, the latest steps are kept, and going back further than those
     * starts the simulation again. At least one second is always kept. */
    size_t cache_bytes;
} tl_glass_def;

/* Returns the default settings: a pane of 3 m by 2.4 m stands on the origin, is struck along +z,
 * and breaks into 400 shards in Mars gravity. There are no obstacles and no ground. */
tl_glass_def tl_glass_defaults(void);

typedef struct {
    double x, y;
} tl_glass_point;

/* A convex polygon, anticlockwise when seen from +z. */
typedef struct {
    int count;
    tl_glass_point corners[TL_GLASS_MAX_CORNERS];
} tl_glass_outline;

/* One shard. Its local frame has the origin at the centre of mass, and initially has the same axes
 * as the pane. The outline is given in the local frame. The solid shard is the outline extruded
 * along z, by half the pane's thickness in each direction. */
typedef struct {
    tl_glass_outline outline;
    tl_glass_point place; /* the shard's centre, relative to the pane's centre */
    double area, mass;
} tl_glass_shard;

typedef struct tl_glass tl_glass;

/* Fractures the pane and allocates all the memory, but simulates no step. Returns NULL
 * on failure. */
tl_glass *tl_glass_create(const tl_glass_def *def, tl_error *error);
void tl_glass_destroy(tl_glass *glass);

/* Discards the cached steps, without allocating. Call this when the ground has changed. */
void tl_glass_restart(tl_glass *glass);

int tl_glass_shard_count(const tl_glass *glass);
const tl_glass_shard *tl_glass_shards(const tl_glass *glass);

/* Returns how many seconds of the simulation the cache can hold. */
double tl_glass_cached_seconds(const tl_glass *glass);

/* Returns the impactor's velocity after it has passed momentum to the shards. */
tl_vec3 tl_glass_impactor_velocity(const tl_glass *glass);

/* Simulates at most `max_steps` steps towards `time`, which may be infinite. Returns true if the
 * poses at that time are now known. */
bool tl_glass_advance(tl_glass *glass, double time, int max_steps);

/* Returns the latest time whose poses are known, or infinity once the simulation is complete. */
double tl_glass_known_time(const tl_glass *glass);

/* Writes each shard's pose, simulating any missing steps first. Up to time 0, the shards form the
 * unbroken pane. */
void tl_glass_poses(tl_glass *glass, double time, tl_glass_pose *poses);

/* Returns the time at which the last shard came to rest, or infinity if the simulation has not
 * reached that time. */
double tl_glass_rest_time(const tl_glass *glass);
