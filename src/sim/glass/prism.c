/* The narrow phase of collision detection, by the separating axis test (SAT). Two convex solids are
 * apart if some axis separates them, and it is enough to try their face normals and the cross
 * products of their edges. The contact points come from clipping a face of one solid against a face
 * of the other. */
#include "sim/glass/prism.h"

typedef struct {
    tl_vec3 normal;
    double gap;
} separation;

typedef struct {
    int count;
    tl_vec3 points[TL_MAX_MANIFOLD_POINTS];
} polygon;

/* A face of a prism. `side` is the index of a side face, or −1 for a cap. */
typedef struct {
    const tl_prism *prism;
    int side;
    tl_vec3 normal;
} face;

static int after(int index, int count) {
    return index + 1 < count ? index + 1 : 0;
}

void tl_prism_place(tl_prism *prism, const tl_glass_outline *outline, double thickness,
                    tl_vec3 centre, const tl_vec3 *axes) {
    prism->count = outline->count;
    prism->half_thickness = thickness / 2;
    prism->centre = centre;
    prism->axis = axes[2];
    double farthest = 0;
    for (int i = 0; i < outline->count; i++) {
        tl_glass_point p = outline->corners[i];
        prism->corners[i] = tl_add(tl_times(axes[0], p.x), tl_times(axes[1], p.y));
        farthest = p.x * p.x + p.y * p.y > farthest ? p.x * p.x + p.y * p.y : farthest;
    }
    prism->radius = sqrt(farthest + thickness * thickness / 4);
    for (int i = 0; i < prism->count; i++) {
        tl_vec3 edge = tl_sub(prism->corners[after(i, prism->count)], prism->corners[i]);
        prism->sides[i] = tl_normalize(tl_cross(edge, prism->axis));
    }
}

/* Returns how far the prism extends from its centre in a unit direction (its support function). */
static double extent(const tl_prism *prism, tl_vec3 direction) {
    double largest = 0;
    for (int i = 0; i < prism->count; i++) {
        double along = tl_dot(prism->corners[i], direction);
        largest = along > largest ? along : largest;
    }
    return largest + prism->half_thickness * fabs(tl_dot(prism->axis, direction));
}

/* Tests one candidate for the separating axis. If the gap along this direction exceeds the best gap
 * so far by more than `bias`, the direction and gap are stored in `best`. The stored normal points
 * from b to a. */
static void test_axis(const tl_prism *a, const tl_prism *b, tl_vec3 direction, double bias,
                      separation *best) {
    double gap = tl_dot(tl_sub(a->centre, b->centre), direction);
    tl_vec3 normal = gap < 0 ? tl_times(direction, -1) : direction;
    gap = fabs(gap) - extent(b, normal);
    if (gap <= best->gap + bias)
        return;
    gap -= extent(a, tl_times(normal, -1));
    if (gap > best->gap + bias)
        *best = (separation){normal, gap};
}

/* Returns the direction of one of the prism's edges. An index below the number of corners selects
 * an edge of the caps. An index equal to that number selects the edges that join the two caps. */
static tl_vec3 edge_direction(const tl_prism *prism, int index) {
    return index < prism->count ? tl_cross(prism->axis, prism->sides[index]) : prism->axis;
}

/* A quick test that rejects most neighbours that do not touch. It tries only the side face of `a`
 * that the centre of `b` lies farthest beyond. */
static bool is_beyond_a_side(const tl_prism *a, const tl_prism *b, double reach) {
    tl_vec3 offset = tl_sub(b->centre, a->centre);
    int side = 0;
    double farthest = -INFINITY;
    for (int i = 0; i < a->count; i++) {
        double beyond = tl_dot(tl_sub(offset, a->corners[i]), a->sides[i]);
        side = beyond > farthest ? i : side;
        farthest = beyond > farthest ? beyond : farthest;
    }
    return farthest - extent(b, tl_times(a->sides[side], -1)) > reach + TL_SLOP;
}

/* Finds the axis of greatest separation, and stops early once the gap exceeds `reach`. Face normals
 * are preferred, because they give more stable contacts. The cross products of the edges are tried
 * only if the prisms overlap by at least twice TL_SLOP along every face normal. */
static separation find_separation(const tl_prism *a, const tl_prism *b, double reach) {
    separation best = {.gap = -INFINITY};
    test_axis(a, b, b->axis, 0, &best);
    test_axis(a, b, a->axis, TL_SLOP / 4, &best);
    for (int i = 0; i < b->count && best.gap < reach; i++)
        test_axis(a, b, b->sides[i], TL_SLOP / 4, &best);
    for (int i = 0; i < a->count && best.gap < reach; i++)
        test_axis(a, b, a->sides[i], TL_SLOP / 4, &best);
    if (best.gap > -2 * TL_SLOP)
        return best;
    for (int i = 0; i <= a->count && best.gap < reach; i++) {
        tl_vec3 edge = edge_direction(a, i);
        for (int k = 0; k <= b->count; k++) {
            tl_vec3 across = tl_cross(edge, edge_direction(b, k));
            if (tl_dot(across, across) > 1e-8)
                test_axis(a, b, tl_normalize(across), TL_SLOP / 4, &best);
        }
    }
    return best;
}

static face face_towards(const tl_prism *prism, tl_vec3 direction) {
    double largest = tl_dot(prism->axis, direction);
    face best = {prism, -1, tl_times(prism->axis, largest < 0 ? -1 : 1)};
    largest = fabs(largest);
    for (int i = 0; i < prism->count; i++) {
        double facing = tl_dot(prism->sides[i], direction);
        if (facing > largest) {
            largest = facing;
            best = (face){prism, i, prism->sides[i]};
        }
    }
    return best;
}

static int vertex_count(face of) {
    return of.side < 0 ? of.prism->count : 4;
}

/* Returns one vertex of a face. Consecutive indices go around the face's boundary. */
static tl_vec3 vertex_of(face of, int index) {
    if (of.side < 0)
        return tl_prism_vertex(of.prism, 2 * index + (tl_dot(of.normal, of.prism->axis) > 0));
    int next = after(of.side, of.prism->count);
    return tl_prism_vertex(of.prism, index < 2 ? 2 * of.side + index : 2 * next + 3 - index);
}

/* Returns the outward normal, in the plane of the face, of the edge that starts at
 * vertex `index`. */
static tl_vec3 border_of(face of, int index) {
    if (of.side < 0)
        return of.prism->sides[index];
    tl_vec3 border = index % 2 ? of.prism->axis : edge_direction(of.prism, of.side);
    return index == 0 || index == 3 ? tl_times(border, -1) : border;
}

/* Clips a polygon, keeping the part behind a plane (Sutherland and Hodgman 1974). */
static void clip(polygon *shape, tl_vec3 on_plane, tl_vec3 normal) {
    double level = tl_dot(on_plane, normal);
    double heights[TL_MAX_MANIFOLD_POINTS];
    bool is_cut = false;
    for (int i = 0; i < shape->count; i++) {
        heights[i] = tl_dot(shape->points[i], normal) - level;
        is_cut |= heights[i] > 0;
    }
    if (!is_cut)
        return;
    tl_vec3 kept[TL_MAX_MANIFOLD_POINTS];
    int count = 0;
    for (int i = 0; i < shape->count && count + 2 <= TL_MAX_MANIFOLD_POINTS; i++) {
        int next = after(i, shape->count);
        tl_vec3 p = shape->points[i];
        if (heights[i] <= 0)
            kept[count++] = p;
        if ((heights[i] <= 0) != (heights[next] <= 0)) {
            double share = heights[i] / (heights[i] - heights[next]);
            kept[count++] = tl_add(p, tl_times(tl_sub(shape->points[next], p), share));
        }
    }
    shape->count = count;
    for (int i = 0; i < count; i++)
        shape->points[i] = kept[i];
}

static bool is_over(face base, tl_vec3 point) {
    for (int i = 0; i < vertex_count(base); i++)
        if (tl_dot(tl_sub(point, vertex_of(base, i)), border_of(base, i)) > 0)
            return false;
    return true;
}

/* Finds candidate contact points by clipping the incident face `other` against the sides of the
 * reference face `base`. A shard that stands on its edge may topple within a step. So if `other` is
 * a side face, the corners of the cap that faces `base` are added too. */
static void find_points(face base, face other, polygon *shape) {
    shape->count = vertex_count(other);
    for (int i = 0; i < shape->count; i++)
        shape->points[i] = vertex_of(other, i);
    for (int i = 0; i < vertex_count(base) && shape->count > 0; i++)
        clip(shape, vertex_of(base, i), border_of(base, i));
    if (other.side < 0)
        return;
    int lower_cap = tl_dot(other.prism->axis, base.normal) < 0;
    for (int i = 0; i < other.prism->count && shape->count < TL_MAX_MANIFOLD_POINTS; i++) {
        tl_vec3 vertex = tl_prism_vertex(other.prism, 2 * i + lower_cap);
        if (i != other.side && i != after(other.side, other.prism->count) && is_over(base, vertex))
            shape->points[shape->count++] = vertex;
    }
}

bool tl_collide_prisms(const tl_prism *a, const tl_prism *b, double reach, tl_manifold *manifold) {
    if (is_beyond_a_side(a, b, reach) || is_beyond_a_side(b, a, reach))
        return false;
    separation best = find_separation(a, b, reach);
    if (best.gap >= reach)
        return false;
    face of_a = face_towards(a, tl_times(best.normal, -1));
    face of_b = face_towards(b, best.normal);
    double a_facing = -tl_dot(of_a.normal, best.normal);
    double b_facing = tl_dot(of_b.normal, best.normal);
    bool is_on_a = a_facing > b_facing;
    face base = is_on_a ? of_a : of_b;
    polygon shape;
    find_points(base, is_on_a ? of_b : of_a, &shape);

    tl_vec3 origin = vertex_of(base, 0);
    double facing = is_on_a ? a_facing : b_facing;
    manifold->normal = best.normal;
    manifold->count = 0;
    for (int i = 0; i < shape.count; i++) {
        double gap = facing * tl_dot(tl_sub(shape.points[i], origin), base.normal);
        if (gap < reach) {
            manifold->points[manifold->count] = shape.points[i];
            manifold->gaps[manifold->count++] = gap > best.gap ? gap : best.gap;
        }
    }
    return manifold->count > 0;
}
