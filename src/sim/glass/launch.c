/* Gives the shards their initial velocities. The impact is modelled as an inelastic collision. Each
 * shard gets a fraction of the impactor's final velocity, and the fraction is smaller for shards
 * farther from the impact point. The impactor loses the momentum that the shards gain. */
#include "sim/glass/fracture.h"
#include "sim/glass/world.h"

/* These three speeds are given as fractions of a shard's forward speed. */
#define SPREAD 0.7    /* the speed away from the impact point */
#define SCATTER 0.25  /* the speed in a random direction */
#define RIM_SPEED 0.2 /* the speed of the rim due to random tumbling */

static tl_vec3 random_vector(uint64_t *random) {
    tl_vec3 v;
    v.x = random_between(random, -1, 1);
    v.y = random_between(random, -1, 1);
    v.z = random_between(random, -1, 1);
    return v;
}

/* Sets a shard's velocity as if the impactor lost no speed in the impact. tl_launch() scales the
 * velocity down afterwards. */
static void throw_shard(tl_body *body, const tl_glass_def *def, tl_glass_point impact,
                        uint64_t *random) {
    tl_glass_point place = body->shard->place;
    tl_vec3 offset = tl_add(tl_times(body->axes[0], (place.x - impact.x) / def->impact.radius),
                            tl_times(body->axes[1], (place.y - impact.y) / def->impact.radius));
    double falloff = 1 / (1 + tl_dot(offset, offset));
    tl_vec3 forward = tl_times(def->impact.velocity, falloff * random_between(random, 0.8, 1.5));
    double speed = tl_length(forward);
    tl_vec3 spread = tl_times(offset, SPREAD * sqrt(falloff));
    tl_vec3 stray = tl_add(spread, tl_times(random_vector(random), SCATTER));
    body->velocity = tl_add(forward, tl_times(stray, speed));

    /* The shard's edge that is nearer to the impact moves faster, so the shard starts to spin like
     * a door that is pushed open. */
    tl_vec3 swing = tl_times(tl_cross(forward, offset), falloff / def->impact.radius);
    double tumble = RIM_SPEED * speed / body->prism.radius;
    body->spin = tl_add(swing, tl_times(random_vector(random), tumble));
    tl_body_limit_spin(body);
}

void tl_launch(tl_world *world) {
    const tl_glass_def *def = &world->def;
    tl_glass_point impact = tl_impact_place(def);
    uint64_t random = ~(uint64_t)def->seed;
    tl_vec3 momentum = {0};
    double energy = 0;
    for (tl_body *body = world->bodies; body < world->bodies + def->shard_count; body++) {
        throw_shard(body, def, impact, &random);
        momentum = tl_add(momentum, tl_times(body->velocity, body->shard->mass));
        energy += tl_body_kinetic_energy(body);
    }

    /* All shard speeds are now scaled by a factor s, which is the smaller of two limits. The first
     * is the fraction of its speed that the impactor keeps in an inelastic collision. The second
     * keeps the impact from creating energy. Let p and E be the shards' momentum and energy before
     * scaling, and let M and v be the impactor's mass and velocity. The impact changes the total
     * energy by s² (E + p²/2M) − s p·v, and this change must be at most 0. */
    tl_vec3 velocity = def->impact.velocity;
    double mass = def->impact.mass;
    double along = tl_dot(momentum, velocity);
    double scale = 0;
    if (along > 0)
        scale = fmin(1 / (1 + along / (mass * tl_dot(velocity, velocity))),
                     along / (energy + tl_dot(momentum, momentum) / (2 * mass)));
    for (tl_body *body = world->bodies; body < world->bodies + def->shard_count; body++) {
        body->velocity = tl_times(body->velocity, scale);
        body->spin = tl_times(body->spin, scale);
    }
    world->impactor_velocity = tl_sub(velocity, tl_times(momentum, scale / mass));
}
