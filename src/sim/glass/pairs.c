/* Collision detection with speculative contacts. A contact is created in advance for every point
 * that could touch another body within the next step. This keeps fast or thin shards from passing
 * through other bodies (tunnelling). */
#include "sim/glass/world.h"

/* A safety margin in metres, which is added to the distance within which contacts are sought. */
#define MARGIN 0.002
/* Contacts in two consecutive steps are treated as the same contact if they are closer than this
 * distance, in metres. */
#define SAME_POINT 0.004
/* The steepest expected slope of the ground, as rise over run. On steeper ground, a contact may be
 * detected too late. */
#define STEEPEST_GROUND 3
#define SLOPE_SPAN 0.02 /* the distance in metres over which the ground's slope is measured */
enum { GROUND_KEY = -1 };

/* Returns the farthest that rotation moves any point of the body in one step. */
static double swing(const tl_body *body) {
    return tl_length(body->spin) * body->prism.radius * TL_STEP;
}

/* Returns the farthest that any point of the body can move in one step. */
static double travel(const tl_body *body) {
    return tl_length(body->velocity) * TL_STEP + swing(body);
}

/* Copies a pair's impulses from the previous step, as the solver's first guess (warm starting).
 * This helps because a pile of shards needs nearly the same impulses in every step. */
static void warm_start(const tl_world *world, tl_pair *pair) {
    int index = world->before.first[pair->a - world->bodies];
    while (index >= 0 && world->before.pairs[index].key != pair->key)
        index = world->before.pairs[index].next;
    if (index < 0 || tl_dot(world->before.pairs[index].normal, pair->normal) < 0.95)
        return;
    const tl_pair *old = &world->before.pairs[index];
    for (const tl_contact *was = old->contacts; was < old->contacts + old->count; was++) {
        tl_contact *match = NULL;
        double minimum = SAME_POINT * SAME_POINT;
        for (int i = 0; i < pair->count && was->normal_impulse > 0; i++) {
            tl_vec3 moved = tl_sub(pair->contacts[i].arm_a, was->arm_a);
            if (tl_dot(moved, moved) < minimum) {
                minimum = tl_dot(moved, moved);
                match = &pair->contacts[i];
            }
        }
        if (match) {
            tl_vec3 off_plane = tl_times(pair->normal, tl_dot(was->friction_impulse, pair->normal));
            match->normal_impulse += was->normal_impulse;
            match->friction_impulse =
                tl_add(match->friction_impulse, tl_sub(was->friction_impulse, off_plane));
        }
    }
}

static void add_pair(tl_world *world, tl_body *a, tl_body *b, int key,
                     const tl_manifold *manifold) {
    tl_pair_list *list = &world->now;
    if (list->pair_count == TL_PAIRS_PER_SHARD * world->def.shard_count ||
        list->contact_count + manifold->count > TL_CONTACTS_PER_SHARD * world->def.shard_count)
        return;
    int *first = &list->first[a - world->bodies];
    tl_pair *pair = &list->pairs[list->pair_count];
    *pair = (tl_pair){
        a, b, key, *first, manifold->normal, list->contacts + list->contact_count, manifold->count};
    *first = list->pair_count++;
    list->contact_count += manifold->count;
    for (int i = 0; i < manifold->count; i++) {
        pair->contacts[i] = (tl_contact){.arm_a = tl_sub(manifold->points[i], a->pose.position),
                                         .arm_b = tl_sub(manifold->points[i], b->pose.position),
                                         .gap = manifold->gaps[i]};
        a->is_landing |= b == &world->fixed && manifold->gaps[i] < travel(a);
    }
    warm_start(world, pair);
}

static double height_at(const tl_glass_def *def, double x, double z) {
    return def->ground(def->ground_context, x, z);
}

static tl_vec3 ground_normal(const tl_glass_def *def, tl_vec3 at, double height) {
    double east = height_at(def, at.x + SLOPE_SPAN, at.z) - height;
    double south = height_at(def, at.x, at.z + SLOPE_SPAN) - height;
    return isfinite(east + south) ? tl_normalize((tl_vec3){-east, SLOPE_SPAN, -south})
                                  : (tl_vec3){0, 1, 0};
}

static bool collide_with_ground(const tl_glass_def *def, const tl_prism *prism, double reach,
                                tl_manifold *manifold) {
    if (!def->ground)
        return false;
    double height = height_at(def, prism->centre.x, prism->centre.z);
    if (!isfinite(height) ||
        prism->centre.y - height > (1 + STEEPEST_GROUND) * (prism->radius + reach))
        return false;
    manifold->normal = ground_normal(def, prism->centre, height);
    manifold->count = 0;
    for (int i = 0; i < 2 * prism->count; i++) {
        tl_vec3 vertex = tl_prism_vertex(prism, i);
        double gap = (vertex.y - height_at(def, vertex.x, vertex.z)) * manifold->normal.y;
        if (isfinite(gap) && gap < reach) {
            manifold->points[manifold->count] = vertex;
            manifold->gaps[manifold->count++] = gap;
        }
    }
    return manifold->count > 0;
}

/* A quick test of whether a sphere may touch a box. It can give false positives, but no false
 * negatives. The box's three axes are `axis`, `sides[0]` and `sides[1]`. */
static bool is_near_box(const tl_prism *box, tl_vec3 centre, double radius) {
    tl_vec3 offset = tl_sub(centre, box->centre);
    return fabs(tl_dot(offset, box->axis)) < box->half_thickness + radius &&
           fabs(tl_dot(offset, box->sides[0])) < tl_dot(box->corners[0], box->sides[0]) + radius &&
           fabs(tl_dot(offset, box->sides[1])) < tl_dot(box->corners[1], box->sides[1]) + radius;
}

static void pair_with_obstacles(tl_world *world, tl_body *body, double reach) {
    tl_manifold manifold;
    if (collide_with_ground(&world->def, &body->prism, reach, &manifold))
        add_pair(world, body, &world->fixed, GROUND_KEY, &manifold);
    for (int i = 0; i < world->def.box_count; i++)
        if (is_near_box(&world->boxes[i], body->pose.position, body->prism.radius + reach) &&
            tl_collide_prisms(&body->prism, &world->boxes[i], reach, &manifold))
            add_pair(world, body, &world->fixed, GROUND_KEY - 1 - i, &manifold);
}

/* Finds the contacts between two shards. Normally their relative speed limits how much closer they
 * can get in one step. But a shard that is about to land may stop suddenly, so in that case the sum
 * of their speeds is used. */
static void pair_shards(tl_world *world, const tl_interval *one, const tl_interval *other) {
    tl_body *a = one->body;
    tl_body *b = other->body;
    if (!a->is_awake && !b->is_awake)
        return;
    double reach =
        a->is_landing || b->is_landing
            ? one->travel + other->travel
            : tl_length(tl_sub(a->velocity, b->velocity)) * TL_STEP + one->swing + other->swing;
    tl_manifold manifold;
    tl_vec3 apart = tl_sub(a->pose.position, b->pose.position);
    if (tl_length(apart) < a->prism.radius + b->prism.radius + reach + MARGIN &&
        tl_collide_prisms(&a->prism, &b->prism, reach + MARGIN, &manifold))
        add_pair(world, a, b, (int)(b - world->bodies), &manifold);
}

/* Sorts the shards by their position along the pane's width, because they stay spread out in that
 * direction. Insertion sort is fast here, because the order changes little from one step to the
 * next. */
static void sort_intervals(tl_world *world) {
    tl_mat4 pane = tl_quat_matrix(world->def.pane.rotation);
    tl_vec3 across = tl_column(&pane, 0);
    tl_interval *intervals = world->intervals;
    for (int i = 0; i < world->def.shard_count; i++) {
        tl_body *body = intervals[i].body;
        double middle = tl_dot(body->pose.position, across);
        double half = body->prism.radius + fabs(tl_dot(body->velocity, across)) * TL_STEP + MARGIN;
        int k = i;
        for (; k > 0 && intervals[k - 1].low > middle - half; k--)
            intervals[k] = intervals[k - 1];
        intervals[k] =
            (tl_interval){middle - half,      middle + half, body,        body->pose.position,
                          body->prism.radius, swing(body),   travel(body)};
    }
}

/* The broad phase of collision detection, by sweep and prune. Each shard covers an interval on one
 * axis, and only shards whose intervals overlap are tested further. */
static void sweep_and_prune(tl_world *world) {
    sort_intervals(world);
    const tl_interval *end = world->intervals + world->def.shard_count;
    for (const tl_interval *one = world->intervals; one < end; one++) {
        for (const tl_interval *other = one + 1; other < end && other->low < one->high; other++) {
            tl_vec3 apart = tl_sub(one->centre, other->centre);
            double near = one->radius + other->radius + one->travel + other->travel + 2 * MARGIN;
            bool is_in_order = one->body < other->body;
            if (tl_dot(apart, apart) < near * near)
                pair_shards(world, is_in_order ? one : other, is_in_order ? other : one);
        }
    }
}

void tl_find_pairs(tl_world *world) {
    tl_pair_list spare = world->before;
    world->before = world->now;
    world->now = (tl_pair_list){spare.pairs, spare.contacts, spare.first};

    /* Every awake shard looks for obstacles and the ground as far away as the fastest shard can
     * move in a step. Otherwise a slow shard that gets hit could be pushed through the floor. */
    double farthest = 0;
    for (int i = 0; i < world->def.shard_count; i++) {
        world->now.first[i] = -1;
        world->bodies[i].is_landing = false;
        if (world->bodies[i].is_awake)
            farthest = fmax(farthest, travel(&world->bodies[i]));
    }
    farthest += MARGIN + world->def.gravity * TL_STEP * TL_STEP;
    for (int i = 0; i < world->def.shard_count; i++)
        if (world->bodies[i].is_awake)
            pair_with_obstacles(world, &world->bodies[i], farthest);
    sweep_and_prune(world);
}
