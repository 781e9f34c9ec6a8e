/* Finds when a smooth function of time is zero or has a minimum. Times are in seconds, and the
 * results are good to a millisecond. */
#pragma once

typedef struct {
    double (*value)(const void *context, double time);
    const void *context;
} tl_function;

/* Finds a zero by bisection. The function must have different signs at `start` and `end`. */
double tl_find_root(tl_function function, double start, double end);

/* Finds the minimum of a function that falls and then rises. If it only falls or only rises, the
 * result is one end of the range. */
double tl_find_minimum(tl_function function, double start, double end);

typedef enum { TL_DOWNWARD = -1, TL_UPWARD = 1 } tl_crossing;

/* Returns the first time at which the function crosses zero in the given direction, or NaN if it
 * does not. `max_curvature` is an upper bound on the size of the second derivative. A crossing is
 * missed only if the function crosses back within a second. */
double tl_find_crossing(tl_function function, double max_curvature, tl_crossing direction,
                        double start, double end);
