/* Computes the area moments of convex polygons, and splits them along a line. */
#include "sim/glass/outline.h"

/* A cut that passes very close to a corner is moved onto the corner. This constant is the largest
 * such distance, as a fraction of the width of the narrower part. */
#define SNAP 0.01

/* Computes the area, centroid and second moments. Each is a sum over the triangles that the edges
 * form with the origin (Green's theorem). */
tl_moments tl_outline_moments(const tl_glass_outline *outline) {
    tl_moments sum = {0};
    for (int i = 0; i < outline->count; i++) {
        tl_glass_point p = outline->corners[i];
        tl_glass_point q = outline->corners[(i + 1) % outline->count];
        double area = (p.x * q.y - q.x * p.y) / 2;
        sum.area += area;
        sum.centroid.x += area * (p.x + q.x) / 3;
        sum.centroid.y += area * (p.y + q.y) / 3;
        sum.xx += area * (p.x * p.x + p.x * q.x + q.x * q.x) / 6;
        sum.yy += area * (p.y * p.y + p.y * q.y + q.y * q.y) / 6;
        sum.xy += area * (2 * p.x * p.y + p.x * q.y + q.x * p.y + 2 * q.x * q.y) / 12;
    }
    sum.centroid.x /= sum.area;
    sum.centroid.y /= sum.area;
    return sum;
}

void tl_outline_extent(const tl_glass_outline *outline, tl_glass_point direction, double *low,
                       double *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < outline->count; i++) {
        double along = outline->corners[i].x * direction.x + outline->corners[i].y * direction.y;
        *low = along < *low ? along : *low;
        *high = along > *high ? along : *high;
    }
}

/* Clips the polygon to one side of a line. `heights` holds each corner's signed distance from the
 * line, and `side` is 1 or −1 for the side to keep. */
static bool keep_side(const tl_glass_outline *whole, const double *heights, double side,
                      tl_glass_outline *part) {
    part->count = 0;
    for (int i = 0; i < whole->count; i++) {
        int next = (i + 1) % whole->count;
        tl_glass_point p = whole->corners[i];
        tl_glass_point q = whole->corners[next];
        bool stays = side * heights[i] >= 0;
        bool crosses = heights[i] * heights[next] < 0;
        if (part->count + stays + crosses > TL_GLASS_MAX_CORNERS)
            return false;
        if (stays)
            part->corners[part->count++] = p;
        if (crosses) {
            double s = heights[i] / (heights[i] - heights[next]);
            part->corners[part->count++] =
                (tl_glass_point){p.x + s * (q.x - p.x), p.y + s * (q.y - p.y)};
        }
    }
    return part->count >= 3;
}

bool tl_outline_split(tl_glass_outline *whole, tl_glass_point through, tl_glass_point normal,
                      tl_glass_outline *front) {
    double low;
    double high;
    tl_outline_extent(whole, normal, &low, &high);
    double level = through.x * normal.x + through.y * normal.y;
    double snap = SNAP * fmin(high - level, level - low);
    double heights[TL_GLASS_MAX_CORNERS];
    int meetings = 0;
    for (int i = 0; i < whole->count; i++) {
        heights[i] = whole->corners[i].x * normal.x + whole->corners[i].y * normal.y - level;
        heights[i] = fabs(heights[i]) < snap ? 0 : heights[i];
    }
    for (int i = 0; i < whole->count; i++)
        meetings += heights[i] == 0 || heights[i] * heights[(i + 1) % whole->count] < 0;
    tl_glass_outline back;
    if (meetings != 2 || !keep_side(whole, heights, -1, &back) ||
        !keep_side(whole, heights, 1, front))
        return false;
    *whole = back;
    return true;
}
