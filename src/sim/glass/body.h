/* One shard as a rigid body. */
#pragma once

#include "sim/glass/prism.h"

#define TL_STEP (1.0 / TL_GLASS_STEPS_PER_SECOND)

/* A symmetric 3 × 3 matrix. */
typedef struct {
    double xx, yy, zz, xy, xz, yz;
} tl_tensor;

static inline tl_vec3 tl_tensor_times(const tl_tensor *t, tl_vec3 v) {
    return (tl_vec3){t->xx * v.x + t->xy * v.y + t->xz * v.z,
                     t->xy * v.x + t->yy * v.y + t->yz * v.z,
                     t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

/* A rigid body. Its vectors are in world space, and `spin` is its angular velocity. A body that is
 * asleep or zero-initialised has infinite mass, so impulses do not move it. */
typedef struct {
    tl_vec3 velocity, spin;
    double inverse_mass;
    tl_tensor inverse_inertia;

    tl_glass_pose pose;
    tl_vec3 axes[3];
    tl_prism prism;

    const tl_glass_shard *shard;
    double thickness;
    tl_tensor local_inertia, local_inverse_inertia;

    bool is_awake;
    bool is_in_contact; /* a contact pushed the body in the last step */
    bool is_landing;    /* the body may hit an obstacle or the ground in the next step */
    tl_vec3 correction; /* the displacement that would remove the body's overlaps */

    /* These two fields detect a body at rest. The body has stayed near the pose `anchor` for the
     * last `still_steps` steps. */
    tl_glass_pose anchor;
    int still_steps;
} tl_body;

/* Initialises a body, which starts awake and with no velocity. */
void tl_body_init(tl_body *body, const tl_glass_shard *shard, double thickness, tl_glass_pose pose);

void tl_body_sleep(tl_body *body);
void tl_body_wake(tl_body *body);

/* Rotates the body for one step, conserving its angular momentum and energy. */
void tl_body_rotate(tl_body *body);

void tl_body_move(tl_body *body, tl_vec3 offset);

/* Limits the angular velocity, so that the rotation in one time step stays small enough to
 * simulate. */
void tl_body_limit_spin(tl_body *body);

double tl_body_kinetic_energy(const tl_body *body);
