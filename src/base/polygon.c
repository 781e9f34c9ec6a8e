#include "base/polygon.h"

tl_vec3 tl_polygon_normal(const tl_polygon_corner *corners, int count) {
    tl_vec3 sum = {0};
    tl_vec3 origin = corners[0].position;
    for (int i = 2; i < count; i++)
        sum = tl_add(sum, tl_cross(tl_sub(corners[i - 1].position, origin),
                                   tl_sub(corners[i].position, origin)));
    return sum;
}

/* Returns a positive number if the path from a through b to c turns left, seen from the tip of the
 * normal. */
static double turn(tl_vec3 normal, tl_vec3 a, tl_vec3 b, tl_vec3 c) {
    return tl_dot(normal, tl_cross(tl_sub(b, a), tl_sub(c, b)));
}

static bool is_same(tl_vec3 a, tl_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Returns whether a corner is an ear: a convex corner whose triangle with its two neighbours
 * contains no other corner. A polygon with a hole passes through some points twice, so a corner
 * that coincides with a vertex of the triangle is ignored. */
static bool is_ear(const tl_polygon_corner *corners, tl_vec3 normal, int at) {
    const tl_polygon_corner *tip = &corners[at];
    tl_vec3 a = corners[tip->previous].position;
    tl_vec3 b = tip->position;
    tl_vec3 c = corners[tip->next].position;
    if (turn(normal, a, b, c) <= 0)
        return false;
    for (int i = corners[tip->next].next; i != tip->previous; i = corners[i].next) {
        tl_vec3 p = corners[i].position;
        if (turn(normal, c, a, p) >= 0 && turn(normal, a, b, p) >= 0 &&
            turn(normal, b, c, p) >= 0 && !is_same(p, a) && !is_same(p, b) && !is_same(p, c))
            return false;
    }
    return true;
}

/* Ear clipping repeatedly cuts off one ear as a triangle. This always works for a polygon that does
 * not cross itself, because such a polygon has at least two ears (Meisters 1975). If no ear is
 * found, a corner is cut off anyway. In a convex polygon every corner is an ear, and the result is
 * a triangle fan around the first corner. */
bool tl_triangulate_polygon(tl_polygon_corner *corners, int count, int (*triangles)[3],
                            bool (*spend)(void *budget, uint64_t steps), void *budget) {
    tl_vec3 normal = tl_polygon_normal(corners, count);
    for (int i = 0; i < count; i++) {
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
    }
    bool is_convex = true;
    for (int i = 0; i < count; i++)
        is_convex &= turn(normal, corners[corners[i].previous].position, corners[i].position,
                          corners[corners[i].next].position) >= 0;

    for (int at = 1, left = count, misses = 0; left > 2; at = corners[at].next) {
        if (!is_convex && !spend(budget, (uint64_t)left))
            return false;
        if (!is_convex && left > 3 && misses++ < left && !is_ear(corners, normal, at))
            continue;
        const tl_polygon_corner *tip = &corners[at];
        int *triangle = triangles[count - left--];
        triangle[0] = tip->previous;
        triangle[1] = at;
        triangle[2] = tip->next;
        corners[tip->previous].next = tip->next;
        corners[tip->next].previous = tip->previous;
        misses = 0;
    }
    return true;
}
