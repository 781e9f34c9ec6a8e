/* Finds a sphere that contains a system at all times, by branch and bound.
 *
 * Each node's bounding sphere is transformed through the node's ancestors to the world. At each
 * spin or orbit on the way, the sphere grows by the farthest that the motion can move it. If the
 * resulting bound is too loose, the range of angles that caused the most growth is split in two,
 * and each half is bounded separately. */
#include "scenes/orrery/sweep.h"

#include "base/angle.h"
#include "scenes/orrery/true_orbit.h"

enum { MAX_STEPS = 100000, MAX_SPLITS = 40 }; /* Past these limits the loose bound is kept. */

/* The range of angles from middle − half to middle + half. */
typedef struct {
    double middle, half;
} angle_range;

typedef struct {
    const tl_system_node *nodes;
    int index;
    angle_range arcs[2 * TL_SYSTEM_MAX_LEVELS]; /* the spin and orbit of the node and ancestors */
    int steps;
    double reached;   /* A lower bound: the largest distance found at the angles tried. */
    double tolerance; /* An upper bound within this factor of `reached` is good enough. */
    double radius;    /* The largest upper bound that has been accepted so far. */
} search;

/* A bounding sphere of one node's shape, while it is being transformed to the world. */
typedef struct {
    tl_vec3 centre;      /* the centre when each motion is at the middle of its range */
    double radius;       /* the radius of the shape */
    double slack;        /* how far the motions can take the centre */
    double reach;        /* An upper bound on the distance from the origin. */
    angle_range *widest; /* The range of angles that added the most slack. */
    double widest_slack;
    tl_first_motion first;
} bound;

/* Rotates a vector about a unit axis, by Rodrigues' formula. */
static tl_vec3 rotate(tl_vec3 v, tl_vec3 axis, double angle) {
    if (angle == 0)
        return v;
    tl_vec3 across = tl_cross(axis, v);
    return tl_add(
        v, tl_add(tl_times(across, sin(angle)), tl_times(tl_cross(axis, across), 1 - cos(angle))));
}

static double largest(tl_vec3 v) {
    return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
}

static double shape_radius(const tl_system_node *node) {
    const double torus_tube = 0.03;
    tl_vec3 size = node->size;
    double across = fmax(size.x, size.z);
    if (!node->has_shape)
        return 0;
    switch (node->shape) {
    case TL_CUBE:
        return tl_length(size);
    case TL_CYLINDER:
    case TL_CONE:
        return hypot(across, size.y);
    case TL_DISC:
    case TL_BAND:
        return across;
    case TL_TORUS:
        return across + torus_tube * largest(size);
    default:
        return largest(size);
    }
}

static angle_range whole_arc(const tl_axis_rotation *motion) {
    double half = motion->swings ? fmin(fabs(motion->swing), TL_PI) : TL_PI;
    return (angle_range){motion->phase, motion->period == 0 ? 0 : half};
}

static void turn(bound *b, const tl_axis_rotation *motion, angle_range *arc) {
    double lever = tl_length(tl_cross(motion->axis, b->centre));
    /* A rotation moves the centre by at most the arc's length, and never by more than the diameter.
     */
    double slack = lever * fmin(arc->half, 2);
    if (b->first.period_s == 0 && slack > 1e-12 * tl_length(b->centre))
        b->first.period_s = fabs(motion->period);
    if (slack > b->widest_slack) {
        b->widest = arc;
        b->widest_slack = slack;
    }
    b->slack += slack;
    b->centre = rotate(b->centre, motion->axis, arc->middle);
}

/* A true orbit is never split into arcs. The sphere grows to contain the whole of it. */
static void follow_true_orbit(bound *b, const tl_system_node *node) {
    double reach = tl_true_orbit_reach(&node->true_orbit);
    b->radius += reach;
    b->reach += reach;
    if (b->first.period_s == 0)
        b->first = (tl_first_motion){tl_true_orbit_period_s(&node->true_orbit), node};
}

static bound bound_in_world(search *s) {
    bound b = {.radius = shape_radius(&s->nodes[s->index])};
    b.reach = b.radius;
    angle_range *arc = s->arcs;
    for (int i = s->index; i >= 0; i = s->nodes[i].parent, s->steps++) {
        const tl_system_node *node = &s->nodes[i];
        tl_vec3 scale = node->scale;
        double max_scale = largest(scale);
        b.centre = (tl_vec3){b.centre.x * scale.x, b.centre.y * scale.y, b.centre.z * scale.z};
        b.radius *= max_scale;
        b.slack *= max_scale;
        b.widest_slack *= max_scale;
        turn(&b, &node->spin, arc++);
        b.centre = rotate(b.centre, (tl_vec3){0, 0, 1}, node->rotation.z);
        b.centre = rotate(b.centre, (tl_vec3){0, 1, 0}, node->rotation.y);
        b.centre = rotate(b.centre, (tl_vec3){1, 0, 0}, node->rotation.x);
        b.centre = tl_add(b.centre, node->offset);
        b.reach = fmin(b.reach * max_scale + tl_length(node->offset),
                       tl_length(b.centre) + b.radius + b.slack);
        turn(&b, &node->orbit, arc++);
        if (node->has_true_orbit)
            follow_true_orbit(&b, node);
    }
    return b;
}

static void begin(search *s, int index) {
    s->index = index;
    angle_range *arc = s->arcs;
    for (int i = index; i >= 0; i = s->nodes[i].parent) {
        *arc++ = whole_arc(&s->nodes[i].spin);
        *arc++ = whole_arc(&s->nodes[i].orbit);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_SPLITS deep
static void refine(search *s, int splits) {
    bound b = bound_in_world(s);
    s->reached = fmax(s->reached, tl_length(b.centre) + b.radius);
    if (b.reach <= s->tolerance * s->reached || !b.widest || splits == MAX_SPLITS ||
        s->steps > MAX_STEPS) {
        s->radius = fmax(s->radius, b.reach);
        return;
    }
    angle_range whole = *b.widest;
    for (int side = -1; side <= 1; side += 2) {
        *b.widest = (angle_range){whole.middle + side * whole.half / 2, whole.half / 2};
        refine(s, splits + 1);
    }
    *b.widest = whole;
}

double tl_swept_radius(const tl_system_node *nodes, int count) {
    static const double tolerances[] = {2, 1.5, 1.3, 1.2, 1.1, 1.05};
    search s = {.nodes = nodes};
    double best = INFINITY;
    for (int pass = 0; pass < TL_COUNT(tolerances) && s.steps <= MAX_STEPS; pass++) {
        s.tolerance = tolerances[pass];
        s.radius = 0;
        for (int i = count - 1; i >= 0; i--) { /* children first, as they tend to reach farthest */
            begin(&s, i);
            refine(&s, 0);
        }
        best = fmin(best, s.radius);
    }
    return best;
}

tl_first_motion tl_find_first_motion(const tl_system_node *nodes, int index) {
    search s = {.nodes = nodes};
    begin(&s, index);
    return bound_in_world(&s).first;
}
