/* The contact solver, which uses sequential impulses (Catto 2005). It visits the contacts in turn,
 * and applies the impulse that corrects the velocity at each one. Fixing one contact disturbs the
 * others, so the pass is repeated until the velocities converge. */
#include "sim/glass/world.h"

enum { MAX_ITERATIONS = 16 };
/* The solver stops early once an iteration changes no contact's speed by more than this, in m/s. */
#define SETTLED_SPEED 1e-4
#define BOUNCE_SPEED 0.4 /* Collisions that are slower than this speed, in m/s, do not bounce. */

/* Returns the velocity of a's contact point relative to b's. */
static tl_vec3 contact_velocity(const tl_pair *pair, const tl_contact *contact) {
    tl_vec3 of_a = tl_add(pair->a->velocity, tl_cross(pair->a->spin, contact->arm_a));
    if (!pair->b->is_awake)
        return of_a;
    return tl_sub(of_a, tl_add(pair->b->velocity, tl_cross(pair->b->spin, contact->arm_b)));
}

static void apply_impulse_to_body(tl_body *body, tl_vec3 arm, tl_vec3 impulse) {
    body->velocity = tl_add(body->velocity, tl_times(impulse, body->inverse_mass));
    body->spin =
        tl_add(body->spin, tl_tensor_times(&body->inverse_inertia, tl_cross(arm, impulse)));
}

static void apply_impulse(const tl_pair *pair, const tl_contact *contact, tl_vec3 impulse) {
    apply_impulse_to_body(pair->a, contact->arm_a, impulse);
    if (pair->b->is_awake)
        apply_impulse_to_body(pair->b, contact->arm_b, tl_times(impulse, -1));
}

/* Returns the inverse effective mass: the change in the contact's speed along a direction for a
 * unit impulse in that direction. */
static double inverse_effective_mass(const tl_pair *pair, const tl_contact *contact,
                                     tl_vec3 direction) {
    tl_vec3 on_a = tl_cross(contact->arm_a, direction);
    tl_vec3 on_b = tl_cross(contact->arm_b, direction);
    return pair->a->inverse_mass + tl_dot(on_a, tl_tensor_times(&pair->a->inverse_inertia, on_a)) +
           pair->b->inverse_mass + tl_dot(on_b, tl_tensor_times(&pair->b->inverse_inertia, on_b));
}

/* Computes a contact's effective masses for the normal impulse and for friction. Friction uses the
 * same mass in every direction, so that the friction impulse is exactly opposite to the sliding
 * velocity. */
static void find_masses(const tl_pair *pair, tl_contact *contact) {
    tl_vec3 n = pair->normal;
    tl_vec3 u = tl_normalize(fabs(n.x) > 0.6 ? (tl_vec3){n.y, -n.x, 0} : (tl_vec3){0, n.z, -n.y});
    contact->normal_mass = 1 / inverse_effective_mass(pair, contact, n);
    contact->sliding_mass = 1 / (inverse_effective_mass(pair, contact, u) +
                                 inverse_effective_mass(pair, contact, tl_cross(n, u)));
}

/* Applies Coulomb friction. The impulse tries to stop the sliding, but cannot exceed the friction
 * coefficient times the normal impulse. Returns the squared change in the sliding velocity. */
static double solve_friction(const tl_pair *pair, tl_contact *contact, double friction) {
    tl_vec3 velocity = contact_velocity(pair, contact);
    tl_vec3 sliding = tl_sub(velocity, tl_times(pair->normal, tl_dot(velocity, pair->normal)));
    tl_vec3 friction_impulse =
        tl_sub(contact->friction_impulse, tl_times(sliding, contact->sliding_mass));
    double limit = friction * contact->normal_impulse;
    if (tl_dot(friction_impulse, friction_impulse) > limit * limit)
        friction_impulse = tl_times(friction_impulse, limit / tl_length(friction_impulse));
    tl_vec3 change = tl_sub(friction_impulse, contact->friction_impulse);
    apply_impulse(pair, contact, change);
    contact->friction_impulse = friction_impulse;
    return tl_dot(change, change) / (contact->sliding_mass * contact->sliding_mass);
}

/* Applies an impulse so that the bodies separate at the contact with a speed of at least `minimum`,
 * and then applies friction. Returns true if almost no change was needed. */
static bool solve_contact(const tl_pair *pair, tl_contact *contact, double minimum,
                          double friction) {
    double speed_deficit = minimum - tl_dot(contact_velocity(pair, contact), pair->normal);
    if (speed_deficit <= 0 && contact->normal_impulse == 0)
        return true;
    if (contact->normal_mass == 0)
        find_masses(pair, contact);
    double change = speed_deficit * contact->normal_mass;
    /* A contact can push but not pull. */
    change = change > -contact->normal_impulse ? change : -contact->normal_impulse;
    apply_impulse(pair, contact, tl_times(pair->normal, change));
    contact->normal_impulse += change;
    return solve_friction(pair, contact, friction) < SETTLED_SPEED * SETTLED_SPEED &&
           fabs(change) < SETTLED_SPEED * contact->normal_mass;
}

/* Runs one iteration over all contacts, and returns true if they have converged. The list is
 * traversed backwards, so contacts with obstacles and the ground are solved last and are therefore
 * satisfied most accurately. */
static bool solve_iteration(tl_world *world) {
    bool is_settled = true;
    for (int i = world->now.pair_count - 1; i >= 0; i--) {
        const tl_pair *pair = &world->now.pairs[i];
        for (tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++) {
            double minimum = c->gap > 0 ? -c->gap * TL_GLASS_STEPS_PER_SECOND : 0;
            is_settled &= solve_contact(pair, c, minimum, world->def.friction);
        }
    }
    return is_settled;
}

void tl_solve_contacts(tl_world *world) {
    const tl_pair *pairs = world->now.pairs;
    const tl_pair *end = pairs + world->now.pair_count;
    for (const tl_pair *pair = pairs; pair < end; pair++)
        for (tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++)
            c->speed = -tl_dot(contact_velocity(pair, c), pair->normal);
    for (const tl_pair *pair = pairs; pair < end; pair++)
        for (tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++)
            if (c->normal_impulse > 0)
                apply_impulse(
                    pair, c,
                    tl_add(tl_times(pair->normal, c->normal_impulse), c->friction_impulse));
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++)
        if (solve_iteration(world))
            break;
    for (const tl_pair *pair = pairs; pair < end; pair++)
        for (const tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++)
            if (c->normal_impulse > 0)
                pair->a->is_in_contact = pair->b->is_in_contact = true;
}

/* Makes a pair of bodies bounce (restitution), after the step has brought them into contact. The
 * same impulses will not be needed in the next step, so they are cleared afterwards to keep them
 * out of warm starting. */
static void bounce_pair(const tl_pair *pair, const tl_glass_def *def) {
    tl_contact *collisions[TL_MAX_MANIFOLD_POINTS];
    int count = 0;
    for (tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++) {
        if (c->normal_impulse > 0 && c->speed > BOUNCE_SPEED) {
            find_masses(pair, c);
            collisions[count++] = c;
        }
    }
    bool is_settled = false;
    for (int iteration = 0; iteration < MAX_ITERATIONS && !is_settled; iteration++) {
        is_settled = true;
        for (int i = 0; i < count; i++)
            is_settled &= solve_contact(pair, collisions[i],
                                        def->restitution * collisions[i]->speed, def->friction);
    }
    for (int i = 0; i < count; i++)
        collisions[i]->normal_impulse = 0;
}

void tl_bounce_contacts(tl_world *world) {
    for (int i = world->now.pair_count - 1; i >= 0; i--)
        bounce_pair(&world->now.pairs[i], &world->def);
}
