/* Sequential impulses (Catto 2005): each contact in turn gets the impulse that would satisfy it
 * alone, and some rounds of that satisfy them all. */
#include "sim/glass/world.h"

enum { MAX_ROUNDS = 16 };
#define SETTLED_SPEED 1e-4 /* a round that changes no contact's speed by more is the last */
#define BOUNCE_SPEED 0.4   /* slower collisions do not bounce */

/* Of a's point, seen from b's. */
static tl_vec3 contact_velocity(const tl_pair *pair, const tl_contact *contact) {
    tl_vec3 of_a = tl_add(pair->a->velocity, tl_cross(pair->a->spin, contact->arm_a));
    if (!pair->b->is_awake)
        return of_a;
    return tl_sub(of_a, tl_add(pair->b->velocity, tl_cross(pair->b->spin, contact->arm_b)));
}

static void strike(tl_body *body, tl_vec3 arm, tl_vec3 impulse) {
    body->velocity = tl_add(body->velocity, tl_times(impulse, body->inverse_mass));
    body->spin =
        tl_add(body->spin, tl_tensor_times(&body->inverse_inertia, tl_cross(arm, impulse)));
}

static void apply(const tl_pair *pair, const tl_contact *contact, tl_vec3 impulse) {
    strike(pair->a, contact->arm_a, impulse);
    if (pair->b->is_awake)
        strike(pair->b, contact->arm_b, tl_times(impulse, -1));
}

/* The change in the contact's speed in a direction, for a unit impulse in that direction. */
static double response(const tl_pair *pair, const tl_contact *contact, tl_vec3 direction) {
    tl_vec3 on_a = tl_cross(contact->arm_a, direction);
    tl_vec3 on_b = tl_cross(contact->arm_b, direction);
    return pair->a->inverse_mass + tl_dot(on_a, tl_tensor_times(&pair->a->inverse_inertia, on_a)) +
           pair->b->inverse_mass + tl_dot(on_b, tl_tensor_times(&pair->b->inverse_inertia, on_b));
}

/* Friction has one mass for all directions, so that it opposes the sliding exactly. */
static void find_masses(const tl_pair *pair, tl_contact *contact) {
    tl_vec3 n = pair->normal;
    tl_vec3 u = tl_normalize(fabs(n.x) > 0.6 ? (tl_vec3){n.y, -n.x, 0} : (tl_vec3){0, n.z, -n.y});
    contact->normal_mass = 1 / response(pair, contact, n);
    contact->sliding_mass =
        1 / (response(pair, contact, u) + response(pair, contact, tl_cross(n, u)));
}

/* Coulomb's law: friction stops the sliding if it can do so within its share of the push. */
static double solve_grip(const tl_pair *pair, tl_contact *contact, double friction) {
    tl_vec3 velocity = contact_velocity(pair, contact);
    tl_vec3 sliding = tl_sub(velocity, tl_times(pair->normal, tl_dot(velocity, pair->normal)));
    tl_vec3 grip = tl_sub(contact->grip, tl_times(sliding, contact->sliding_mass));
    double limit = friction * contact->push;
    if (tl_dot(grip, grip) > limit * limit)
        grip = tl_times(grip, limit / tl_length(grip));
    tl_vec3 change = tl_sub(grip, contact->grip);
    apply(pair, contact, change);
    contact->grip = grip;
    return tl_dot(change, change) / (contact->sliding_mass * contact->sliding_mass);
}

/* Makes the speed of parting at least `least`. True if that took next to no change. */
static bool solve_contact(const tl_pair *pair, tl_contact *contact, double minimum,
                          double friction) {
    double lack = minimum - tl_dot(contact_velocity(pair, contact), pair->normal);
    if (lack <= 0 && contact->push == 0)
        return true;
    if (contact->normal_mass == 0)
        find_masses(pair, contact);
    double change = lack * contact->normal_mass;
    change = change > -contact->push ? change : -contact->push; /* a contact cannot pull */
    apply(pair, contact, tl_times(pair->normal, change));
    contact->push += change;
    return solve_grip(pair, contact, friction) < SETTLED_SPEED * SETTLED_SPEED &&
           fabs(change) < SETTLED_SPEED * contact->normal_mass;
}

/* Backwards, so that the set and the ground have the last word. */
static bool solve_round(tl_world *world) {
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
            if (c->push > 0)
                apply(pair, c, tl_add(tl_times(pair->normal, c->push), c->grip));
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (solve_round(world))
            break;
    for (const tl_pair *pair = pairs; pair < end; pair++)
        for (const tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++)
            if (c->push > 0)
                pair->a->is_pushed = pair->b->is_pushed = true;
}

/* The step has brought the points together; now they get the speeds with which they leave. A blow
 * is not repeated, so its impulses are forgotten afterwards. */
static void bounce_pair(const tl_pair *pair, const tl_glass_def *def) {
    tl_contact *blows[TL_MAX_TOUCHES];
    int count = 0;
    for (tl_contact *c = pair->contacts; c < pair->contacts + pair->count; c++) {
        if (c->push > 0 && c->speed > BOUNCE_SPEED) {
            find_masses(pair, c);
            blows[count++] = c;
        }
    }
    bool is_settled = false;
    for (int round = 0; round < MAX_ROUNDS && !is_settled; round++) {
        is_settled = true;
        for (int i = 0; i < count; i++)
            is_settled &=
                solve_contact(pair, blows[i], def->restitution * blows[i]->speed, def->friction);
    }
    for (int i = 0; i < count; i++)
        blows[i]->push = 0;
}

void tl_bounce_contacts(tl_world *world) {
    for (int i = world->now.pair_count - 1; i >= 0; i--)
        bounce_pair(&world->now.pairs[i], &world->def);
}
