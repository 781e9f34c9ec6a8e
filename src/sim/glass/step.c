/* One time step of the physics: gravity, contacts, motion, bounces, sleeping, and collision
 * detection for the next step.
 *
 * The step never increases the total energy. Lifting shards out of overlaps takes energy, so it may
 * use only as much as the contacts have dissipated. If the solver has not converged and would add
 * energy, the shards in contact are slowed down to compensate. */
#include "sim/glass/world.h"

/* A shard goes to sleep, and is no longer simulated, when all of its points have stayed within
 * STILL_DISTANCE metres of the same place for STILL_STEPS steps. */
#define STILL_DISTANCE 3e-4
enum { STILL_STEPS = TL_GLASS_STEPS_PER_SECOND / 4 };

/* Returns the first awake body at or after `body`, or NULL. */
static tl_body *awake_from(const tl_world *world, tl_body *body) {
    for (; body < world->bodies + world->def.shard_count; body++)
        if (body->is_awake)
            return body;
    return NULL;
}

static tl_body *first_awake(const tl_world *world) {
    return awake_from(world, world->bodies);
}

static double kinetic_energy(const tl_world *world) {
    double energy = 0;
    for (tl_body *body = first_awake(world); body; body = awake_from(world, body + 1))
        energy += tl_body_kinetic_energy(body);
    return energy;
}

/* Scales down the velocities of the shards in contact so that the total energy is at most
 * `allowed`. The total is the kinetic energy plus the work against gravity during `time`. Returns
 * the unused part of `allowed`. */
static double limit_energy(tl_world *world, double allowed, double time) {
    double g = world->def.gravity;
    double kinetic = 0;
    double work = 0;
    for (tl_body *body = first_awake(world); body; body = awake_from(world, body + 1)) {
        double weight = body->shard->mass * g;
        if (body->is_in_contact) {
            tl_body_limit_spin(body);
            kinetic += tl_body_kinetic_energy(body);
            work += weight * body->velocity.y * time;
        } else {
            allowed -=
                tl_body_kinetic_energy(body) + weight * (body->velocity.y + g * time / 2) * time;
        }
    }
    allowed = fmax(allowed, 0);
    if (kinetic + work <= allowed)
        return allowed - kinetic - work;
    /* Solve s² × kinetic + s × work = allowed for the scale s. */
    double scale = (sqrt(work * work + 4 * kinetic * allowed) - work) / (2 * kinetic);
    for (tl_body *body = first_awake(world); body; body = awake_from(world, body + 1)) {
        if (body->is_in_contact) {
            body->velocity = tl_times(body->velocity, scale);
            body->spin = tl_times(body->spin, scale);
        }
    }
    return 0;
}

/* Moves and rotates a shard for one step. A shard in free flight moves with its mean velocity
 * during the step, so it follows a parabola exactly. A shard in contact moves with the velocity
 * that the solver computed, which keeps it from penetrating other bodies. */
static void move(tl_body *body, double gravity) {
    tl_vec3 velocity = body->velocity;
    velocity.y += body->is_in_contact ? 0 : gravity * TL_STEP / 2;
    tl_body_move(body, tl_times(velocity, TL_STEP));
    tl_body_rotate(body);
}

static void count_stillness(tl_body *body) {
    double cos_half = tl_quat_dot(body->pose.rotation, body->anchor.rotation);
    double chord = 2 * body->prism.radius * sqrt(fabs(1 - cos_half * cos_half));
    body->still_steps++;
    if (tl_length(tl_sub(body->pose.position, body->anchor.position)) + chord > STILL_DISTANCE) {
        body->anchor = body->pose;
        body->still_steps = 0;
    }
}

/* A moving shard wakes any sleeping shard that it touches, because the sleeping shard may have been
 * hit or may have lost its support. */
static void wake_touched(const tl_world *world, const tl_pair *pair) {
    tl_body *sleeper = pair->a->is_awake ? pair->b : pair->a;
    const tl_body *mover = pair->a->is_awake ? pair->a : pair->b;
    if (sleeper == &world->fixed || sleeper->is_awake || mover->still_steps > 0)
        return;
    for (int i = 0; i < pair->count; i++) {
        if (pair->contacts[i].normal_impulse > 0 || pair->contacts[i].gap < STILL_DISTANCE) {
            tl_body_wake(sleeper);
            sleeper->still_steps = STILL_STEPS / 2;
            sleeper->is_in_contact = true;
            return;
        }
    }
}

void tl_world_step(tl_world *world) {
    double energy = kinetic_energy(world);
    for (tl_body *body = first_awake(world); body; body = awake_from(world, body + 1)) {
        body->velocity.y -= world->def.gravity * TL_STEP;
        body->is_in_contact = false;
    }
    tl_solve_contacts(world);
    double spare = limit_energy(world, energy, TL_STEP);
    for (tl_body *body = first_awake(world); body; body = awake_from(world, body + 1)) {
        move(body, world->def.gravity);
        count_stillness(body);
    }

    for (int i = 0; i < world->now.pair_count; i++)
        wake_touched(world, &world->now.pairs[i]);
    energy = kinetic_energy(world) + spare;
    tl_bounce_contacts(world);
    spare = limit_energy(world, energy, 0);

    world->awake_count = 0;
    for (tl_body *body = first_awake(world); body; body = awake_from(world, body + 1)) {
        if (body->still_steps >= STILL_STEPS)
            tl_body_sleep(body);
        world->awake_count += body->is_awake;
    }
    tl_find_pairs(world);
    tl_remove_overlaps(world, spare);
}
