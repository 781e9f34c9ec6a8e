/* The physics world: the state of all shards at one instant, and the step that advances it. */
#pragma once

#include "sim/glass/body.h"

/* A point where two bodies touch, or may touch within a step. */
typedef struct {
    tl_vec3 arm_a, arm_b; /* from each body's centre to the point */
    double gap;
    double normal_impulse;    /* accumulated, and acting on a */
    tl_vec3 friction_impulse; /* accumulated, and acting on a */
    double speed;             /* the speed of approach before the step */
    double normal_mass, sliding_mass;
} tl_contact;

/* Two bodies and their contacts. For an obstacle or the ground, `b` is the world's `fixed` body. */
typedef struct {
    tl_body *a, *b;
    int key;  /* identifies the shard, obstacle or ground that `a` touches */
    int next; /* the next pair with the same `a`, or −1 */
    tl_vec3 normal;
    tl_contact *contacts;
    int count;
} tl_pair;

/* Pairs with obstacles and the ground come first. */
typedef struct {
    tl_pair *pairs;
    tl_contact *contacts;
    int *first; /* for each body, the first pair in which it is `a`, or −1 */
    int pair_count, contact_count;
} tl_pair_list;

/* The capacity per shard. Contacts with obstacles and the ground are added first, so they are not
 * the ones dropped when the list is full. */
enum { TL_PAIRS_PER_SHARD = 16, TL_CONTACTS_PER_SHARD = 64 };

/* The interval on the sweep axis that a body may cover within a step. */
typedef struct {
    double low, high;
    tl_body *body;
} tl_interval;

typedef struct {
    tl_glass_def def; /* `boxes` is NULL in this copy */
    tl_glass_shard *shards;
    tl_body *bodies, fixed;
    tl_prism *boxes;
    tl_pair_list now, before;
    tl_interval *intervals;
    tl_vec3 impactor_velocity;
    int awake_count;
} tl_world;

/* definition.c: checks that every value of the definition is within its range. */
bool tl_glass_check(const tl_glass_def *def, tl_error *error);

/* Creates the world at time 0 from a valid definition. Returns false if memory runs out. Call
 * tl_world_free() in either case. */
bool tl_world_init(tl_world *world, const tl_glass_def *def);
/* Resets the world to time 0. */
void tl_world_start(tl_world *world);
void tl_world_free(tl_world *world);
void tl_world_step(tl_world *world);

/* The stages of tl_world_start() and tl_world_step(). */

/* launch.c: transfers part of the impactor's momentum to the shards. */
void tl_launch(tl_world *world);

/* pairs.c: finds the contacts for the next step, and carries over their impulses from the previous
 * step. */
void tl_find_pairs(tl_world *world);

/* solver.c: changes the velocities so that no contact penetrates during the step. */
void tl_solve_contacts(tl_world *world);

/* solver.c: makes bodies that have just collided bounce apart. */
void tl_bounce_contacts(tl_world *world);

/* overlap.c: moves shards out of overlaps, doing at most `max_work` against gravity. */
void tl_remove_overlaps(tl_world *world, double max_work);
