/* Updates the transforms of a large scene graph quickly. Nodes are stored in blocks of four lanes
 * as a structure of arrays, so that the compiler can vectorise the loops (SIMD). Rotations stay
 * quaternions until the last step. */
#include "scenes/orrery/graph.h"

#include "base/phasor.h"
#include "scenes/orrery/sweep.h"
#include "scenes/orrery/true_orbit.h"

#include <stdlib.h>

#if defined(__GNUC__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

enum { LANES = 4 };

typedef struct {
    double x, y, z, w;
} quaternion;

typedef struct {
    double x[LANES], y[LANES], z[LANES];
} vectors;

typedef struct {
    double x[LANES], y[LANES], z[LANES], w[LANES];
} quaternions;

typedef struct {
    double sin[LANES], cos[LANES];
} phasors;

/* The timing of a motion. The period is split into high + low, where `high` has so few bits that
 * its multiples are exact. Subtracting whole periods then loses no precision, even centuries from
 * the epoch. */
typedef struct {
    double frequency[LANES], high[LANES], low[LANES];
} clocks;

/* The constants of four nodes, one in each lane. A node's rotation is the quaternion product (c
 * + s·axis)_orbit · (c·F + s·F·axis)_spin. Here c and s are the cosine and sine of half the
 * angle of the orbit or the spin, and F is the node's fixed rotation, which includes the
 * starting angles of both motions. `fixed` is F, and `fixed_by_axis` is F·axis. */
typedef struct {
    clocks orbit, spin;
    quaternions fixed, fixed_by_axis;
    vectors orbit_axis, offset, scale;
    int parent[LANES];
    bool swings, has_true_orbit;
} block;

struct tl_graph {
    const tl_system_node *nodes;
    int count;
    double radius;
    block blocks[];
};

static inline quaternion product(quaternion a, quaternion b) {
    return (quaternion){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                        (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                        (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

static inline tl_vec3 rotate(quaternion q, tl_vec3 v) {
    tl_vec3 part = {q.x, q.y, q.z};
    tl_vec3 across = tl_times(tl_cross(part, v), 2);
    return tl_add(tl_add(v, tl_times(across, q.w)), tl_cross(part, across));
}

static quaternion rotation(tl_vec3 axis, double angle) {
    tl_vec3 part = tl_times(axis, sin(angle / 2));
    return (quaternion){part.x, part.y, part.z, cos(angle / 2)};
}

static inline tl_vec3 vector_in(const vectors *all, int lane) {
    return (tl_vec3){all->x[lane], all->y[lane], all->z[lane]};
}

static inline phasor phasor_in(const phasors *all, int lane) {
    return (phasor){all->sin[lane], all->cos[lane]};
}

static inline void put_phasor(phasors *all, int lane, phasor p) {
    all->sin[lane] = p.sin;
    all->cos[lane] = p.cos;
}

static inline void put_vector(vectors *all, int lane, tl_vec3 v) {
    all->x[lane] = v.x;
    all->y[lane] = v.y;
    all->z[lane] = v.z;
}

static void put_quaternion(quaternions *all, int lane, quaternion q) {
    all->x[lane] = q.x;
    all->y[lane] = q.y;
    all->z[lane] = q.z;
    all->w[lane] = q.w;
}

static void put_clock(clocks *clock, int lane, double period) {
    clock->frequency[lane] = period == 0 ? 0 : 1 / period;
    clock->high[lane] = (float)period;
    clock->low[lane] = period - clock->high[lane];
}

static void put_node(block *b, int lane, const tl_system_node *node) {
    quaternion orbit_phase = rotation(node->orbit.axis, node->orbit.phase);
    quaternion fixed = product(orbit_phase, rotation((tl_vec3){1, 0, 0}, node->rotation.x));
    fixed = product(fixed, rotation((tl_vec3){0, 1, 0}, node->rotation.y));
    fixed = product(fixed, rotation((tl_vec3){0, 0, 1}, node->rotation.z));
    fixed = product(fixed, rotation(node->spin.axis, node->spin.phase));
    tl_vec3 axis = node->spin.axis;
    put_quaternion(&b->fixed, lane, fixed);
    put_quaternion(&b->fixed_by_axis, lane,
                   product(fixed, (quaternion){axis.x, axis.y, axis.z, 0}));
    put_vector(&b->orbit_axis, lane, node->orbit.axis);
    put_vector(&b->offset, lane, rotate(orbit_phase, node->offset));
    put_vector(&b->scale, lane, node->scale);
    put_clock(&b->orbit, lane, node->orbit.period);
    put_clock(&b->spin, lane, node->spin.period);
    b->parent[lane] = node->parent;
    b->swings |= node->orbit.swings || node->spin.swings;
    b->has_true_orbit |= node->has_true_orbit;
}

tl_graph *tl_graph_create(const tl_system *system) {
    size_t blocks = ((size_t)system->count + LANES - 1) / LANES;
    tl_graph *graph = calloc(1, sizeof *graph + blocks * sizeof(block));
    if (!graph)
        return NULL;
    graph->nodes = system->nodes;
    graph->count = system->count;
    graph->radius = tl_swept_radius(system->nodes, system->count);
    for (int i = 0; i < system->count; i++)
        put_node(&graph->blocks[i / LANES], i % LANES, &system->nodes[i]);
    return graph;
}

void tl_graph_destroy(tl_graph *graph) {
    free(graph);
}

/* Returns the sine and cosine of half the angle that a motion has turned since the nearest whole
 * period. The half angle lies within ±π/2. */
static inline phasor half_turned(const clocks *clock, int lane, double seconds) {
    double periods = nearest_whole(seconds * clock->frequency[lane]);
    double rest = (seconds - periods * clock->high[lane]) - periods * clock->low[lane];
    return acute_phasor_of(rest * clock->frequency[lane] * TL_PI);
}

/* Returns the sine and cosine of half the motion's angle. `turned` holds sin x and cos x from
 * half_turned. For a swinging motion the half angle is swing × sin(2x) / 2, which equals swing ×
 * sin x × cos x. */
static inline phasor half_swung(const tl_axis_rotation *motion, phasor turned) {
    return motion->swings ? phasor_of(motion->swing * turned.sin * turned.cos) : turned;
}

/* Fills in one lane of the four columns of the local matrices. */
static ALWAYS_INLINE void find_local(const block *b, int lane, phasor orbit, phasor spin,
                                     vectors *columns) {
    tl_vec3 part = tl_times(vector_in(&b->orbit_axis, lane), orbit.sin);
    quaternion orbited = {part.x, part.y, part.z, orbit.cos};
    put_vector(&columns[3], lane, rotate(orbited, vector_in(&b->offset, lane)));

    quaternion spun = {spin.cos * b->fixed.x[lane] + spin.sin * b->fixed_by_axis.x[lane],
                       spin.cos * b->fixed.y[lane] + spin.sin * b->fixed_by_axis.y[lane],
                       spin.cos * b->fixed.z[lane] + spin.sin * b->fixed_by_axis.z[lane],
                       spin.cos * b->fixed.w[lane] + spin.sin * b->fixed_by_axis.w[lane]};
    quaternion q = product(orbited, spun);
    double x = q.x + q.x;
    double y = q.y + q.y;
    double z = q.z + q.z;
    tl_vec3 x_axis = {1 - (y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w};
    tl_vec3 y_axis = {x * q.y - z * q.w, 1 - (x * q.x + z * q.z), y * q.z + x * q.w};
    tl_vec3 z_axis = {x * q.z + y * q.w, y * q.z - x * q.w, 1 - (x * q.x + y * q.y)};
    put_vector(&columns[0], lane, tl_times(x_axis, b->scale.x[lane]));
    put_vector(&columns[1], lane, tl_times(y_axis, b->scale.y[lane]));
    put_vector(&columns[2], lane, tl_times(z_axis, b->scale.z[lane]));
}

static void find_locals(const block *restrict b, const tl_system_node *nodes, int count,
                        double seconds, vectors *restrict columns) {
    phasors orbit;
    phasors spin;
    for (int i = 0; i < LANES; i++) {
        put_phasor(&orbit, i, half_turned(&b->orbit, i, seconds));
        put_phasor(&spin, i, half_turned(&b->spin, i, seconds));
    }
    for (int i = 0; b->swings && i < count; i++) {
        put_phasor(&orbit, i, half_swung(&nodes[i].orbit, phasor_in(&orbit, i)));
        put_phasor(&spin, i, half_swung(&nodes[i].spin, phasor_in(&spin, i)));
    }
    for (int i = 0; i < LANES; i++)
        find_local(b, i, phasor_in(&orbit, i), phasor_in(&spin, i), columns);
}

static void add_true_orbit(const tl_system_node *node, int lane, tl_body_positions *bodies,
                           vectors *translations) {
    if (!node->has_true_orbit)
        return;
    tl_vec3 position = tl_true_orbit_position(&node->true_orbit, bodies);
    put_vector(translations, lane, tl_add(position, vector_in(translations, lane)));
}

/* Writes a node's local matrix from one lane of `columns`, and computes the node's world matrix. */
static void place(const vectors *columns, int lane, const tl_mat4 *parent, tl_node *node) {
#if defined(__GNUC__)
    /* This is tl_mul written with SIMD pairs of doubles, and without the terms that are zero.
     * Compilers do not make this optimisation themselves. */
    typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));
    const pair *p = (const pair *)parent->m;
    const pair upper[] = {p[0], p[2], p[4], p[6]};
    const pair lower[] = {p[1], p[3], p[5], p[7]};
    pair *local = (pair *)node->local.m;
    pair *world = (pair *)node->world.m;
    for (int column = 0; column < 4; column++) {
        tl_vec3 v = vector_in(&columns[column], lane);
        pair xy = upper[0] * v.x + upper[1] * v.y + upper[2] * v.z;
        pair zw = lower[0] * v.x + lower[1] * v.y + lower[2] * v.z;
        if (column == 3) {
            xy += upper[3];
            zw += lower[3];
        }
        *local++ = (pair){v.x, v.y};
        *local++ = (pair){v.z, column == 3};
        *world++ = xy;
        *world++ = zw;
    }
#else
    tl_mat4 axes = tl_basis(vector_in(&columns[0], lane), vector_in(&columns[1], lane),
                            vector_in(&columns[2], lane));
    node->local = tl_mul(tl_translation(vector_in(&columns[3], lane)), axes);
    node->world = tl_mul(*parent, node->local);
#endif
}

void tl_graph_update(tl_graph *graph, double unix_seconds, tl_node *nodes) {
    const tl_mat4 identity = tl_identity();
    tl_body_positions bodies = {unix_seconds};
    for (int first = 0; first < graph->count; first += LANES) {
        const block *b = &graph->blocks[first / LANES];
        const tl_system_node *sources = &graph->nodes[first];
        int count = graph->count - first < LANES ? graph->count - first : LANES;
        const tl_mat4 *above[LANES];
        for (int lane = 0; lane < count; lane++) {
            tl_node *node = &nodes[first + lane];
            node->name = sources[lane].name;
            node->parent = b->parent[lane] < 0 ? NULL : &nodes[b->parent[lane]];
            above[lane] = node->parent ? &node->parent->world : &identity;
        }
        vectors columns[4];
        find_locals(b, sources, count, unix_seconds - TL_SYSTEM_EPOCH, columns);
        for (int lane = 0; b->has_true_orbit && lane < count; lane++)
            add_true_orbit(&sources[lane], lane, &bodies, &columns[3]);
        for (int lane = 0; lane < count; lane++)
            place(columns, lane, above[lane], &nodes[first + lane]);
    }
}

tl_vec3 tl_graph_position(const tl_graph *graph, int index, double unix_seconds) {
    double seconds = unix_seconds - TL_SYSTEM_EPOCH;
    tl_body_positions bodies = {unix_seconds};
    tl_vec3 point = {0};
    for (int i = index; i >= 0; i = graph->nodes[i].parent) {
        const block *b = &graph->blocks[i / LANES];
        int lane = i % LANES;
        phasor orbit = half_swung(&graph->nodes[i].orbit, half_turned(&b->orbit, lane, seconds));
        phasor spin = half_swung(&graph->nodes[i].spin, half_turned(&b->spin, lane, seconds));
        vectors columns[4];
        find_local(b, lane, orbit, spin, columns);
        add_true_orbit(&graph->nodes[i], lane, &bodies, &columns[3]);
        const double weights[] = {point.x, point.y, point.z, 1};
        point = (tl_vec3){0};
        for (int k = 0; k < 4; k++)
            point = tl_add(point, tl_times(vector_in(&columns[k], lane), weights[k]));
    }
    return point;
}

double tl_graph_radius(const tl_graph *graph) {
    return graph->radius;
}
