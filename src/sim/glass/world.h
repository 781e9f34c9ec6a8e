/* The physics world: the state of all shards at one instant, and the step that advances it. */
#pragma once

#include "sim/glass/body.h"

/* A point where two bodies touch, or may touch within a step. */
typedef struct {
    tl_vec3 arm_a, arm_b;     /* the vectors from each body's centre of mass to the point */
    double gap;               /* the distance between the surfaces; negative if they overlap */
    double normal_impulse;    /* the total impulse on body a along the normal */
    tl_vec3 friction_impulse; /* the total impulse on body a along the surface */
    double speed;             /* the speed of approach before the step */
    /* the effective masses along the normal and along the surface */
    double normal_mass, sliding_mass;
} tl_contact;

/* Two bodies and their contacts. For an obstacle or the ground, `b` is the world's `fixed` body. */
typedef struct {
    tl_body *a, *b;
    int key;  /* identifies the shard, obstacle or ground that `a` touches */
    int next; /* the index of the next pair with the same `a`, or −1 */
    tl_vec3 normal;
    tl_contact *contacts;
    int count;
} tl_pair;

/* All pairs of one step. The pairs with obstacles and the ground come first. */
typedef struct {
    tl_pair *pairs;
    tl_contact *contacts;
    int *first; /* For each body, the index of the first pair that has the body as `a`, or −1. */
    int pair_count, contact_count;
} tl_pair_list;

/* A pair list has space for this many pairs and contacts per shard, and any more are dropped.
 * Contacts with obstacles and the ground are added first, so they are the last to be dropped. */
enum { TL_PAIRS_PER_SHARD = 16, TL_CONTACTS_PER_SHARD = 64 };

/* The interval that a body may cover during a step, along the axis that sweep and prune uses. It
 * repeats the body's bounding sphere, so that most pairs are rejected without reading the bodies.
 */
typedef struct {
    double low, high;
    tl_body *body;
    tl_vec3 centre;
    double radius;
    double swing, travel; /* the results of the functions of these names in pairs.c */
} tl_interval;

typedef struct {
    tl_glass_def def; /* a copy of the definition, with `boxes` set to NULL */
    tl_glass_shard *shards;
    /* `fixed` is an immovable body that stands for all obstacles and the ground. */
    tl_body *bodies, fixed;
    tl_prism *boxes;
    tl_pair_list now, before; /* the pairs of this step and of the previous step */
    tl_interval *intervals;
    tl_vec3 impactor_velocity;
    int awake_count;
} tl_world;

/* Checks that every value of the definition is within its range (definition.c). */
bool tl_glass_check(const tl_glass_def *def, tl_error *error);

/* Creates the world at time 0 from a valid definition. Returns false if memory runs out. Call
 * tl_world_free() in either case. */
bool tl_world_init(tl_world *world, const tl_glass_def *def);
/* Resets the world to time 0. */
void tl_world_start(tl_world *world);
void tl_world_free(tl_world *world);
void tl_world_step(tl_world *world);

/* The functions below are the stages of tl_world_start() and tl_world_step(). */

/* Transfers part of the impactor's momentum to the shards (launch.c). */
void tl_launch(tl_world *world);

/* Finds the contacts for the next step, and copies their impulses from the previous step
 * (pairs.c). */
void tl_find_pairs(tl_world *world);

/* Changes the velocities so that no body penetrates another during the step (solver.c). */
void tl_solve_contacts(tl_world *world);

/* Makes bodies that have just collided bounce apart (solver.c). */
void tl_bounce_contacts(tl_world *world);

/* Moves shards out of overlaps, doing at most `max_work` joules of work against gravity
 * (overlap.c). */
void tl_remove_overlaps(tl_world *world, double max_work);
