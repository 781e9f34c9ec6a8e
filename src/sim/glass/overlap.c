/* A step takes the paths of corners to be straight, so a spinning shard may end it a little way
 * into something. It is moved out with no change of velocity, which would make it jump. */
#include "sim/glass/world.h"

enum { MAX_ROUNDS = 12 };

static double opening(const tl_pair *pair) {
    return tl_dot(tl_sub(pair->a->shove, pair->b->shove), pair->normal);
}

/* Each side gives way by half whatever its mass, which settles a pile in few rounds. */
static bool shove_apart(const tl_pair *pair) {
    double gap = INFINITY;
    for (int i = 0; i < pair->count; i++)
        gap = pair->contacts[i].gap < gap ? pair->contacts[i].gap : gap;
    double depth = -TL_SLOP - gap - opening(pair);
    if (depth < TL_SLOP / 10)
        return false;
    tl_vec3 shove = tl_times(pair->normal, depth / (pair->a->is_awake + pair->b->is_awake));
    if (pair->a->is_awake)
        pair->a->shove = tl_add(pair->a->shove, shove);
    if (pair->b->is_awake)
        pair->b->shove = tl_sub(pair->b->shove, shove);
    return true;
}

void tl_remove_overlaps(tl_world *world, double max_work) {
    tl_body *end = world->bodies + world->def.shard_count;
    for (tl_body *body = world->bodies; body < end; body++)
        body->shove = (tl_vec3){0};
    bool has_moved = true;
    for (int round = 0; round < MAX_ROUNDS && has_moved; round++) {
        has_moved = false;
        for (int i = world->now.pair_count - 1; i >= 0; i--)
            has_moved |= shove_apart(&world->now.pairs[i]);
    }

    double work = 0;
    for (tl_body *body = world->bodies; body < end; body++)
        work += body->shard->mass * world->def.gravity * body->shove.y;
    double share = work > max_work ? max_work / work : 1;
    for (tl_body *body = world->bodies; body < end; body++)
        tl_body_move(body, tl_times(body->shove, share));
    for (tl_pair *pair = world->now.pairs; pair < world->now.pairs + world->now.pair_count; pair++)
        for (int i = 0; i < pair->count; i++)
            pair->contacts[i].gap += share * opening(pair);
}
