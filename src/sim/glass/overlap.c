/* Position correction. The contact solver assumes that corners move in straight lines during a
 * step, so a spinning shard may end up slightly inside another body. This file moves such a shard
 * back out. The shard's velocity is not changed, because extra velocity would make it jump. */
#include "sim/glass/world.h"

enum { MAX_ITERATIONS = 12 };

/* Returns how much the corrections so far have widened the gap between two bodies. */
static double opening(const tl_pair *pair) {
    return tl_dot(tl_sub(pair->a->correction, pair->b->correction), pair->normal);
}

/* Changes the corrections of two overlapping bodies so that they will move apart, and returns false
 * if no change was needed. If both are awake, each moves by half the overlap, whatever its mass.
 * Ignoring the masses settles a pile in fewer iterations. */
static bool separate_pair(const tl_pair *pair) {
    double gap = INFINITY;
    for (int i = 0; i < pair->count; i++)
        gap = pair->contacts[i].gap < gap ? pair->contacts[i].gap : gap;
    double depth = -TL_SLOP - gap - opening(pair);
    if (depth < TL_SLOP / 10)
        return false;
    tl_vec3 correction = tl_times(pair->normal, depth / (pair->a->is_awake + pair->b->is_awake));
    if (pair->a->is_awake)
        pair->a->correction = tl_add(pair->a->correction, correction);
    if (pair->b->is_awake)
        pair->b->correction = tl_sub(pair->b->correction, correction);
    return true;
}

void tl_remove_overlaps(tl_world *world, double max_work) {
    tl_body *end = world->bodies + world->def.shard_count;
    for (tl_body *body = world->bodies; body < end; body++)
        body->correction = (tl_vec3){0};
    bool has_moved = true;
    for (int iteration = 0; iteration < MAX_ITERATIONS && has_moved; iteration++) {
        has_moved = false;
        for (int i = world->now.pair_count - 1; i >= 0; i--)
            has_moved |= separate_pair(&world->now.pairs[i]);
    }

    double work = 0;
    for (tl_body *body = world->bodies; body < end; body++)
        work += body->shard->mass * world->def.gravity * body->correction.y;
    double share = work > max_work ? max_work / work : 1;
    for (tl_body *body = world->bodies; body < end; body++)
        tl_body_move(body, tl_times(body->correction, share));
    for (tl_pair *pair = world->now.pairs; pair < world->now.pairs + world->now.pair_count; pair++)
        for (int i = 0; i < pair->count; i++)
            pair->contacts[i].gap += share * opening(pair);
}
