/* Generates the fracture pattern. Radial cracks run out from the impact, concentric cracks cross
 * them, and the radial cracks fork as they spread. Each crack splits one convex cell in two, so the
 * cells stay convex and no area is lost. Until the last stage, outlines are relative to the impact
 * point. */
#include "sim/glass/fracture.h"

#include "base/phasor.h"
#include "sim/glass/outline.h"

#define RING_RATIO 1.22 /* the ratio of each ring's radius to the previous ring's */
/* A fraction of the pane's diagonal; within this radius, cells hardly get smaller. */
#define CORE_FRACTION 0.05
#define DAGGER_PROBABILITY 0.15

typedef struct {
    tl_glass_shard *cells;
    int count;
    double core;
    uint64_t random;
} pattern;

tl_glass_point tl_impact_place(const tl_glass_def *def) {
    tl_mat4 axes = tl_quat_matrix(tl_quat_normalize(def->pane.rotation));
    tl_vec3 offset = tl_sub(def->impact.position, def->pane.centre);
    tl_vec3 largest = tl_times(def->pane.size, 0.47);
    return (tl_glass_point){tl_clamp(tl_dot(offset, tl_column(&axes, 0)), -largest.x, largest.x),
                            tl_clamp(tl_dot(offset, tl_column(&axes, 1)), -largest.y, largest.y)};
}

static double length_of(tl_glass_point p) {
    return sqrt(p.x * p.x + p.y * p.y);
}

/* Rotates a point without the C library's sine. Its last bit differs between machines, and that
 * would change every later bounce. */
static tl_glass_point rotated_by(tl_glass_point p, double angle) {
    phasor turn = phasor_of(angle);
    return (tl_glass_point){p.x * turn.cos - p.y * turn.sin, p.x * turn.sin + p.y * turn.cos};
}

static void measure(tl_glass_shard *cell) {
    tl_moments moments = tl_outline_moments(&cell->outline);
    cell->area = moments.area;
    cell->place = moments.centroid;
}

static bool crack(pattern *pane, tl_glass_shard *cell, tl_glass_point through,
                  tl_glass_point normal) {
    tl_glass_shard *added = &pane->cells[pane->count];
    if (!tl_outline_split(&cell->outline, through, normal, &added->outline))
        return false;
    measure(cell);
    measure(added);
    pane->count++;
    return true;
}

/* Makes the radial cracks. The first crack halves the pane, and each further ray splits the
 * remainder of its half. */
static void crack_rays(pattern *pane, int in_each_half) {
    const tl_glass_point impact = {0, 0};
    double first = random_between(&pane->random, 0, TL_TURN);
    tl_glass_point normal = rotated_by((tl_glass_point){1, 0}, first);
    if (in_each_half == 0 || !crack(pane, pane->cells, impact, normal))
        return;
    for (int half = 0; half < 2; half++) {
        for (int ray = 1; ray < in_each_half; ray++) {
            double share = (ray + random_between(&pane->random, -0.35, 0.35)) / in_each_half;
            crack(pane, &pane->cells[half], impact, rotated_by(normal, TL_PI * (half + share)));
        }
    }
}

/* Snaps a radius to the nearest ring, if that ring is within `slack`. */
static double ring_near(const pattern *pane, double radius, double slack) {
    double ring = pane->core / 4;
    while (ring * (1 + RING_RATIO) / 2 < radius)
        ring *= RING_RATIO;
    return fabs(ring - radius) < slack ? ring : radius;
}

/* Splits a cell across the rays if it is long in the radial direction, and otherwise along them. */
static bool crack_cell(pattern *pane, tl_glass_shard *cell) {
    double radius = length_of(cell->place);
    tl_glass_point out = {1, 0};
    if (radius > 0)
        out = (tl_glass_point){cell->place.x / radius, cell->place.y / radius};
    double near;
    double far;
    tl_outline_extent(&cell->outline, out, &near, &far);
    double length = far - near;
    double width = cell->area / length;
    double tilt = random_between(&pane->random, -1, 1);
    double shift = random_between(&pane->random, -1, 1);
    if (length > width * random_between(&pane->random, 1.6, 4)) {
        double ring = ring_near(pane, radius, length / 4) + 0.03 * shift * length;
        return crack(pane, cell, (tl_glass_point){out.x * ring, out.y * ring},
                     rotated_by(out, 0.35 * tilt));
    }
    double aside = 0.15 * shift * width;
    tl_glass_point through = {cell->place.x - aside * out.y, cell->place.y + aside * out.x};
    return crack(pane, cell, through, rotated_by(out, TL_PI / 2 + 0.35 * tilt));
}

/* Splits a cell through its centroid and nearest corner, which makes dagger-shaped shards. Neither
 * part has more corners than the cell had, so this works where other cuts fail. */
static void crack_from_corner(pattern *pane, tl_glass_shard *cell) {
    tl_glass_point normal = {INFINITY, 0};
    for (int i = 0; i < cell->outline.count; i++) {
        tl_glass_point p = cell->outline.corners[i];
        tl_glass_point across = {p.y - cell->place.y, cell->place.x - p.x};
        if (length_of(across) < length_of(normal))
            normal = across;
    }
    crack(pane, cell, cell->place, normal);
}

/* Returns a cell's area plus a term for its length, because a long, thin shard would snap. */
static double effective_size(const tl_glass_shard *cell) {
    double largest = 0;
    for (int i = 0; i < cell->outline.count; i++) {
        double x = cell->outline.corners[i].x - cell->place.x;
        double y = cell->outline.corners[i].y - cell->place.y;
        largest = x * x + y * y > largest ? x * x + y * y : largest;
    }
    return cell->area + largest / 3;
}

/* Returns the cell that is largest relative to its distance from the impact. */
static tl_glass_shard *coarsest(const pattern *pane) {
    tl_glass_shard *found = pane->cells;
    double largest = 0;
    for (int i = 0; i < pane->count; i++) {
        double distance = pane->core + length_of(pane->cells[i].place);
        double coarseness = effective_size(&pane->cells[i]) / (distance * distance);
        if (coarseness > largest) {
            largest = coarseness;
            found = &pane->cells[i];
        }
    }
    return found;
}

void tl_fracture(const tl_glass_def *def, tl_glass_shard *shards) {
    tl_vec3 size = def->pane.size;
    tl_glass_point impact = tl_impact_place(def);
    tl_glass_point low = {-size.x / 2 - impact.x, -size.y / 2 - impact.y};
    tl_glass_point high = {size.x / 2 - impact.x, size.y / 2 - impact.y};
    shards[0].outline = (tl_glass_outline){4, {low, {high.x, low.y}, high, {low.x, high.y}}};
    measure(shards);

    pattern pane = {shards, 1, CORE_FRACTION * length_of((tl_glass_point){size.x, size.y}),
                    def->seed};
    crack_rays(&pane, (int)(0.6 * sqrt(def->shard_count)));
    while (pane.count < def->shard_count) {
        tl_glass_shard *cell = coarsest(&pane);
        if (random_between(&pane.random, 0, 1) < DAGGER_PROBABILITY || !crack_cell(&pane, cell))
            crack_from_corner(&pane, cell);
    }

    for (tl_glass_shard *shard = shards; shard < shards + pane.count; shard++) {
        for (int i = 0; i < shard->outline.count; i++) {
            shard->outline.corners[i].x -= shard->place.x;
            shard->outline.corners[i].y -= shard->place.y;
        }
        shard->place = (tl_glass_point){shard->place.x + impact.x, shard->place.y + impact.y};
        shard->mass = def->density * size.z * shard->area;
    }
}
