/* Generates the fracture pattern. Radial cracks (rays) run out from the impact point and fork as
 * they spread, and concentric cracks (rings) cross them. Each crack splits one convex cell in two,
 * so the cells stay convex and no area is lost. The cells' outlines are relative to the impact
 * point until the end of tl_fracture(). */
#include "sim/glass/fracture.h"

#include "base/phasor.h"
#include "sim/glass/outline.h"

#define RING_RATIO 1.22 /* the ratio of each ring's radius to the previous ring's */
/* Cells get smaller towards the impact point, but hardly at all within a central core. This
 * constant is the core's radius as a fraction of the pane's diagonal. */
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

/* Rotates a point about the origin. The C library's sine is avoided, because its last bit differs
 * between machines, and even that difference would change every later bounce. */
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

/* Makes the radial cracks. The first crack cuts the pane in two through the impact point. Further
 * cracks then cut one wedge after another off each half. */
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

/* Returns the radius of the nearest concentric ring if it differs from `radius` by less than
 * `slack`. Otherwise returns `radius`. */
static double ring_near(const pattern *pane, double radius, double slack) {
    double ring = pane->core / 4;
    while (ring * (1 + RING_RATIO) / 2 < radius)
        ring *= RING_RATIO;
    return fabs(ring - radius) < slack ? ring : radius;
}

/* Splits a cell in two. A cell that is long in the radial direction gets a concentric crack, and
 * any other cell gets a radial crack. */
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

/* Splits a cell along the line through its centroid and its nearest corner, which makes
 * dagger-shaped shards. Neither part has more corners than the original cell, so this cut works
 * even when other cuts would exceed the limit on corners. */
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

/* Returns the size that decides which cell is split next: the area plus a term for the length. The
 * length counts because a real shard that is long and thin would break. */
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
