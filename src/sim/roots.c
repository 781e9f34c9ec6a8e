/* Root finding by bisection. */
#include "sim/roots.h"

#include <math.h>
#include <stdbool.h>

#define TOLERANCE_S 0.001

static double value_at(tl_function function, double time) {
    return function.value(function.context, time);
}

double tl_find_root(tl_function function, double start, double end) {
    bool starts_positive = value_at(function, start) > 0;
    while (end - start > TOLERANCE_S) {
        double middle = (start + end) / 2;
        if ((value_at(function, middle) > 0) == starts_positive)
            start = middle;
        else
            end = middle;
    }
    return (start + end) / 2;
}

/* This is bisection on the slope, which is estimated from the values half a second either side. */
double tl_find_minimum(tl_function function, double start, double end) {
    while (end - start > TOLERANCE_S) {
        double middle = (start + end) / 2;
        if (value_at(function, middle + 0.5) < value_at(function, middle - 0.5))
            start = middle;
        else
            end = middle;
    }
    return (start + end) / 2;
}

typedef struct {
    double time, value;
} sample;

/* The search takes steps that are too short to jump over a pair of crossings. Between two samples
 * that are h apart, the function differs from a straight line by at most max_curvature × h² / 8. A
 * step is safe if both samples are further than that from zero, and on the same side. The step is
 * halved until it is safe or shorter than a second, and it is doubled after each success. */
double tl_find_crossing(tl_function function, double max_curvature, tl_crossing direction,
                        double start, double end) {
    sample from = {start, (int)direction * value_at(function, start)};
    double step = end - start;
    while (from.time < end) {
        sample to = {.time = fmin(from.time + step, end)};
        to.value = (int)direction * value_at(function, to.time);
        step = to.time - from.time;
        double margin = max_curvature * step * step / 8;
        bool is_near_zero =
            fmin(from.value, to.value) <= margin && fmax(from.value, to.value) >= -margin;
        if (is_near_zero && step > 1) {
            step /= 2;
        } else if (from.value <= 0 && to.value > 0) {
            return tl_find_root(function, from.time, to.time);
        } else {
            from = to;
            step *= 2;
        }
    }
    return NAN;
}
