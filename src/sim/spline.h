/* A monotone cubic Hermite spline is a smooth curve through keys (keyframes) that never overshoots
 * them.
 *
 * The tangent at a key is the slope of the line from the previous key to the next key. The tangent
 * is zero at the first key, at the last key, and at any local maximum or minimum. It is also
 * limited to three times the smaller of the slopes to the two neighbouring keys, which keeps each
 * piece monotone (Fritsch and Carlson 1980). Before the first key and after the last, the curve is
 * constant. */
#pragma once

/* A spline points to the caller's arrays. It needs at least one key, and the times must strictly
 * increase. */
typedef struct {
    const double *times, *values;
    int count;
} tl_spline;

double tl_spline_tangent(tl_spline spline, int key);

/* Evaluates the spline. At a key's time, the result is exactly that key's value. */
double tl_spline_at(tl_spline spline, double time);

/* Returns the exact integral of the spline from 0 to `time`. If `time` is negative, the integral
 * runs backwards, so a positive curve gives a negative result. */
double tl_spline_integral(tl_spline spline, double time);
