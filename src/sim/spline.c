/* Evaluates and integrates a monotone cubic Hermite spline. */
#include "sim/spline.h"

#include <math.h>

/* One piece of the spline: value(s) = start + b s + c s² + d s³, where s goes from 0 to 1 during
 * the time `span`. */
typedef struct {
    double span, start, b, c, d;
} cubic;

static double slope(tl_spline spline, int from, int to) {
    return (spline.values[to] - spline.values[from]) / (spline.times[to] - spline.times[from]);
}

double tl_spline_tangent(tl_spline spline, int key) {
    if (key == 0 || key == spline.count - 1)
        return 0;
    double before = slope(spline, key - 1, key);
    double after = slope(spline, key, key + 1);
    if (before * after <= 0)
        return 0;
    double steepest = 3 * fmin(fabs(before), fabs(after));
    return copysign(fmin(fabs(slope(spline, key - 1, key + 1)), steepest), after);
}

static cubic piece_after(tl_spline spline, int key) {
    double span = spline.times[key + 1] - spline.times[key];
    double rise = spline.values[key + 1] - spline.values[key];
    double leaving = span * tl_spline_tangent(spline, key);
    double arriving = span * tl_spline_tangent(spline, key + 1);
    return (cubic){span, spline.values[key], leaving, 3 * rise - 2 * leaving - arriving,
                   leaving + arriving - 2 * rise};
}

/* Returns the last key at or before the time, or −1, by binary search. */
static int key_before(tl_spline spline, double time) {
    int low = -1;
    int high = spline.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (spline.times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

double tl_spline_at(tl_spline spline, double time) {
    int key = key_before(spline, time);
    if (key < 0 || key == spline.count - 1)
        return spline.values[key < 0 ? 0 : key];
    cubic piece = piece_after(spline, key);
    double s = (time - spline.times[key]) / piece.span;
    return piece.start + s * (piece.b + s * (piece.c + s * piece.d));
}

static double area_up_to(cubic piece, double elapsed) {
    double s = elapsed / piece.span;
    return elapsed * (piece.start + s * (piece.b / 2 + s * (piece.c / 3 + s * piece.d / 4)));
}

/* Integrates the spline from one time to a later one. */
static double area_between(tl_spline spline, double from, double to) {
    double area = 0;
    for (int key = key_before(spline, from); from < to; key++) {
        int last = spline.count - 1;
        double until = key < last ? fmin(spline.times[key + 1], to) : to;
        if (key < 0 || key == last) {
            area += (until - from) * spline.values[key < 0 ? 0 : key];
        } else {
            cubic piece = piece_after(spline, key);
            double start = spline.times[key];
            area += area_up_to(piece, until - start) - area_up_to(piece, from - start);
        }
        from = until;
    }
    return area;
}

double tl_spline_integral(tl_spline spline, double time) {
    return time < 0 ? -area_between(spline, time, 0) : area_between(spline, 0, time);
}
