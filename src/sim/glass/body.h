/* One shard as a rigid body. */
#pragma once

#include "sim/glass/prism.h"

#define TL_STEP (1.0 / TL_GLASS_STEPS_PER_SECOND)

/* A symmetric matrix. */
typedef struct {
    double xx, yy, zz, xy, xz, yz;
} tl_tensor;

static inline tl_vec3 tl_tensor_times(const tl_tensor *t, tl_vec3 v) {
    return (tl_vec3){t->xx * v.x + t->xy * v.y + t->xz * v.z,
                     t->xy * v.x + t->yy * v.y + t->yz * v.z,
                     t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

/* Vectors are in the world's frame. A body that is asleep, or all zero, cannot be moved. */
typedef struct {
    tl_vec3 velocity, spin;
    double inverse_mass;
    tl_tensor inverse_inertia;

    tl_glass_pose pose;
    tl_vec3 axes[3];
    tl_prism prism;

    const tl_glass_shard *shard;
    double thickness;
    tl_tensor own_inertia, own_inverse_inertia;

    bool is_awake;
    bool is_pushed;  /* by a contact, in the last step */
    bool is_landing; /* may meet the set or the ground in the next */
    tl_vec3 shove;   /* that would take it out of whatever it overlaps */

    /* It has stayed near this pose for so many steps. */
    tl_glass_pose anchor;
    int still_steps;
} tl_body;

/* Awake, and with no velocity. */
void tl_body_init(tl_body *body, const tl_glass_shard *shard, double thickness, tl_glass_pose pose);

void tl_body_sleep(tl_body *body);
void tl_body_wake(tl_body *body);

/* Turns it for one step, keeping its angular momentum and its energy. */
void tl_body_tumble(tl_body *body);

void tl_body_move(tl_body *body, tl_vec3 offset);

/* Slows a spin that is too fast for a step to follow. */
void tl_body_limit_spin(tl_body *body);

double tl_body_kinetic_energy(const tl_body *body);
