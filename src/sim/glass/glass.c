/* Caches the results of the simulation's steps, and interpolates the shards' poses between them. */
#include "sim/glass.h"

#include "base/angle.h"
#include "sim/glass/world.h"

#include <limits.h>
#include <stdlib.h>

enum { CHANNELS = 7 };

/* A shard's pose after a step. The position is relative to the pane's centre, so that floats are
 * precise enough. */
typedef struct {
    float channels[CHANNELS]; /* position, then rotation */
    bool is_in_flight;        /* the shard touched nothing during this step */
} record;

struct tl_glass {
    tl_world world;
    record *records; /* a ring buffer of `capacity` steps, each with a record for every shard */
    int capacity, steps, last_step;
};

static record *records_of(const tl_glass *glass, int step) {
    return glass->records + (size_t)(step % glass->capacity) * (size_t)glass->world.def.shard_count;
}

static void record_step(tl_glass *glass) {
    record *records = records_of(glass, glass->steps);
    for (int i = 0; i < glass->world.def.shard_count; i++) {
        const tl_body *body = &glass->world.bodies[i];
        tl_vec3 p = tl_sub(body->pose.position, glass->world.def.pane.centre);
        tl_quat q = body->pose.rotation;
        records[i] = (record){
            {(float)p.x, (float)p.y, (float)p.z, (float)q.x, (float)q.y, (float)q.z, (float)q.w},
            body->is_awake && !body->is_in_contact &&
                tl_dot(body->correction, body->correction) == 0};
    }
}

static int last_step_of(const tl_glass_def *def) {
    return (int)ceil(def->duration * TL_GLASS_STEPS_PER_SECOND);
}

void tl_glass_restart(tl_glass *glass) {
    tl_world_start(&glass->world);
    glass->steps = 0;
    glass->last_step = last_step_of(&glass->world.def);
    record_step(glass);
}

tl_glass *tl_glass_create(const tl_glass_def *def, tl_error *error) {
    if (!tl_glass_check(def, error))
        return NULL;
    int last_step = last_step_of(def);
    size_t step_bytes = (size_t)def->shard_count * sizeof(record);
    size_t fitting = def->cache_bytes / step_bytes;
    int capacity = (int)fmin(fmax((double)fitting, TL_GLASS_STEPS_PER_SECOND), last_step + 1);
    tl_glass *glass = calloc(1, sizeof *glass);
    if (glass)
        glass->records = malloc((size_t)capacity * step_bytes);
    if (!glass || !glass->records || !tl_world_init(&glass->world, def)) {
        tl_glass_destroy(glass);
        tl_fail(error, "out of memory.");
        return NULL;
    }
    glass->capacity = capacity;
    glass->last_step = last_step;
    record_step(glass);
    return glass;
}

void tl_glass_destroy(tl_glass *glass) {
    if (!glass)
        return;
    tl_world_free(&glass->world);
    free(glass->records);
    free(glass);
}

int tl_glass_shard_count(const tl_glass *glass) {
    return glass->world.def.shard_count;
}

const tl_glass_shard *tl_glass_shards(const tl_glass *glass) {
    return glass->world.shards;
}

double tl_glass_cached_seconds(const tl_glass *glass) {
    return glass->capacity * TL_STEP;
}

tl_vec3 tl_glass_impactor_velocity(const tl_glass *glass) {
    return glass->world.impactor_velocity;
}

double tl_glass_rest_time(const tl_glass *glass) {
    return glass->world.awake_count == 0 ? glass->steps * TL_STEP : (double)INFINITY;
}

bool tl_glass_advance(tl_glass *glass, double time, int max_steps) {
    /* The pose at any time is interpolated from the two steps before and the two steps after it, so
     * the simulation must run two steps ahead. */
    double wanted = time > 0 ? floor(time * TL_GLASS_STEPS_PER_SECOND) + 2 : 0;
    double earliest = fmax(fmin(wanted - 3, glass->steps - 1), 0);
    if (earliest <= glass->steps - glass->capacity)
        tl_glass_restart(glass);
    for (int taken = 0; glass->steps < wanted && glass->steps < glass->last_step; taken++) {
        if (taken >= max_steps)
            return false;
        tl_world_step(&glass->world);
        glass->steps++;
        record_step(glass);
        if (glass->world.awake_count == 0)
            glass->last_step = glass->steps;
    }
    return true;
}

double tl_glass_known_time(const tl_glass *glass) {
    return glass->steps < glass->last_step ? fmax(glass->steps - 1.5, 0) * TL_STEP
                                           : (double)INFINITY;
}

/* Interpolates a pose at the fraction s of the way from step b to step c. Step a comes before b,
 * and step d comes after c. A shard in free flight follows a Catmull–Rom spline, which is exact for
 * a parabola and looks smooth in slow motion. A step with a collision is interpolated linearly,
 * because a curve would pass into whatever the shard hit. */
static tl_glass_pose pose_between(const record *a, const record *b, const record *c,
                                  const record *d, double s) {
    bool bends_before = c->is_in_flight && b->is_in_flight && a != b;
    bool bends_after = c->is_in_flight && d->is_in_flight && c != d;
    double at[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        double start = b->channels[i];
        double chord = c->channels[i] - start;
        double before = bends_before ? chord - (start - a->channels[i]) : 0;
        double after = bends_after ? (double)d->channels[i] - c->channels[i] - chord : before;
        double bend = (1 - s) * (bends_before ? before : after) + s * after;
        at[i] = start + s * chord - s * (1 - s) * bend / 2;
    }
    return (tl_glass_pose){{at[0], at[1], at[2]},
                           tl_quat_normalize((tl_quat){at[3], at[4], at[5], at[6]})};
}

void tl_glass_poses(tl_glass *glass, double time, tl_glass_pose *poses) {
    tl_glass_advance(glass, time, INT_MAX);
    double steps = time > 0 ? fmin(time * TL_GLASS_STEPS_PER_SECOND, glass->steps) : 0;
    int step = (int)steps;
    const record *near[4];
    for (int i = 0; i < 4; i++)
        near[i] = records_of(glass, (int)tl_clamp(step - 1 + i, 0, glass->steps));
    for (int i = 0; i < glass->world.def.shard_count; i++) {
        poses[i] = pose_between(near[0] + i, near[1] + i, near[2] + i, near[3] + i, steps - step);
        poses[i].position = tl_add(poses[i].position, glass->world.def.pane.centre);
    }
}
