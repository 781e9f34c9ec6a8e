/* The cache of steps, and the poses between them. */
#include "sim/glass.h"

#include "base/angle.h"
#include "sim/glass/definition.h"
#include "sim/glass/world.h"

#include <limits.h>
#include <stdlib.h>

enum { CHANNELS = 7 };

/* A shard after a step. The position is from the pane's centre, where floats are fine enough. */
typedef struct {
    float channels[CHANNELS]; /* position, then rotation */
    bool flew;                /* nothing touched it on the way here */
} record;

struct tl_glass {
    tl_world world;
    record *records; /* for each step from 0, one for each shard */
    int steps, last_step;
};

static record *records_of(const tl_glass *glass, int step) {
    return glass->records + (size_t)step * (size_t)glass->world.def.shard_count;
}

static void keep_step(tl_glass *glass) {
    record *records = records_of(glass, glass->steps);
    for (int i = 0; i < glass->world.def.shard_count; i++) {
        const tl_body *body = &glass->world.bodies[i];
        tl_vec3 p = tl_sub(body->pose.position, glass->world.def.pane.centre);
        tl_quat q = body->pose.rotation;
        records[i] = (record){
            {(float)p.x, (float)p.y, (float)p.z, (float)q.x, (float)q.y, (float)q.z, (float)q.w},
            body->is_awake && !body->is_pushed && tl_dot(body->shove, body->shove) == 0};
    }
}

static int last_step_of(const tl_glass_def *def) {
    return (int)ceil(def->duration * TL_GLASS_STEPS_PER_SECOND);
}

void tl_glass_restart(tl_glass *glass) {
    tl_world_start(&glass->world);
    glass->steps = 0;
    glass->last_step = last_step_of(&glass->world.def);
    keep_step(glass);
}

tl_glass *tl_glass_create(const tl_glass_def *def, tl_error *error) {
    if (!tl_glass_check(def, error))
        return NULL;
    int last_step = last_step_of(def);
    size_t step_bytes = (size_t)def->shard_count * sizeof(record);
    int max_steps = (int)(TL_GLASS_MAX_CACHE_BYTES / step_bytes) - 1;
    if (last_step > max_steps) {
        tl_fail(error, "%d shards fill the cache in %d s. Shorten the duration, or have fewer.",
                def->shard_count, max_steps / TL_GLASS_STEPS_PER_SECOND);
        return NULL;
    }
    tl_glass *glass = calloc(1, sizeof *glass);
    if (glass)
        glass->records = malloc((size_t)(last_step + 1) * step_bytes);
    if (!glass || !glass->records || !tl_world_init(&glass->world, def)) {
        tl_glass_destroy(glass);
        tl_fail(error, "out of memory.");
        return NULL;
    }
    glass->last_step = last_step;
    keep_step(glass);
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

tl_vec3 tl_glass_figure_velocity(const tl_glass *glass) {
    return glass->world.figure_velocity;
}

double tl_glass_rest_time(const tl_glass *glass) {
    return glass->world.awake_count == 0 ? glass->steps * TL_STEP : (double)INFINITY;
}

bool tl_glass_advance(tl_glass *glass, double time, int max_steps) {
    /* A pose depends on the two steps after it. */
    double wanted = time > 0 ? floor(time * TL_GLASS_STEPS_PER_SECOND) + 2 : 0;
    for (int taken = 0; glass->steps < wanted && glass->steps < glass->last_step; taken++) {
        if (taken >= max_steps)
            return false;
        tl_world_step(&glass->world);
        glass->steps++;
        keep_step(glass);
        if (glass->world.awake_count == 0)
            glass->last_step = glass->steps;
    }
    return true;
}

double tl_glass_known_time(const tl_glass *glass) {
    return glass->steps < glass->last_step ? fmax(glass->steps - 1.5, 0) * TL_STEP
                                           : (double)INFINITY;
}

/* From b to c, where a comes before and d after. In flight it is a Catmull–Rom spline, which is
 * exact for a parabola and has no kink in slow motion. To or from a collision it is straight, for
 * a curve would dip into what the shard hit. */
static tl_glass_pose pose_between(const record *a, const record *b, const record *c,
                                  const record *d, double s) {
    bool bends_before = c->flew && b->flew && a != b;
    bool bends_after = c->flew && d->flew && c != d;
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
