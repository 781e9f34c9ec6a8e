/* The shards at one instant, and the step that takes them to the next. */
#pragma once

#include "sim/glass/body.h"

/* A point where two bodies touch, or may within a step. */
typedef struct {
    tl_vec3 arm_a, arm_b; /* from each centre */
    double gap;
    double push;  /* the impulse along the normal, on a */
    tl_vec3 grip; /* and that of friction */
    double speed; /* of approach, before the step */
    double normal_mass, sliding_mass;
} tl_contact;

/* Two things and their contacts. `b` is the world's `fixed` body for a box or the ground. */
typedef struct {
    tl_body *a, *b;
    int key;  /* tells apart the things that `a` touches */
    int next; /* the next pair with this `a`, or −1 */
    tl_vec3 normal;
    tl_contact *contacts;
    int count;
} tl_pair;

/* Pairs with the set and the ground come first. */
typedef struct {
    tl_pair *pairs;
    tl_contact *contacts;
    int *first; /* for each body, a pair in which it is `a`, or −1 */
    int pair_count, contact_count;
} tl_pair_list;

/* Room for each shard. The set and the ground are served first, so they do not run out. */
enum { TL_PAIRS_EACH = 16, TL_CONTACTS_EACH = 64 };

/* The stretch of a line that a body may cover within a step. */
typedef struct {
    double low, high;
    tl_body *body;
} tl_interval;

typedef struct {
    tl_glass_def def; /* without its boxes */
    tl_glass_shard *shards;
    tl_body *bodies, fixed;
    tl_prism *boxes;
    tl_pair_list now, before;
    tl_interval *intervals;
    tl_vec3 figure_velocity;
    int awake_count;
} tl_world;

/* At time 0, from a valid definition. False if memory ran out; free it either way. */
bool tl_world_init(tl_world *world, const tl_glass_def *def);
/* Back to time 0. */
void tl_world_start(tl_world *world);
void tl_world_free(tl_world *world);
void tl_world_step(tl_world *world);

/* The parts of those. */

/* launch.c: gives the shards their share of the figure's momentum. */
void tl_launch(tl_world *world);

/* pairs.c: lists the contacts for the next step, with the impulses that they had in the last. */
void tl_find_pairs(tl_world *world);

/* solver.c: changes velocities so that no gap closes by more than its width in a step. */
void tl_solve_contacts(tl_world *world);

/* solver.c: parts again what has just collided. */
void tl_bounce_contacts(tl_world *world);

/* overlap.c: moves shards out of what they overlap, with no more work against gravity than this. */
void tl_remove_overlaps(tl_world *world, double max_work);
