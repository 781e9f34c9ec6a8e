/* A monotone cubic Hermite spline: a smooth curve through keys that never overshoots them.
 *
 * A key's tangent is the slope from the previous key to the next. It is zero at the first key, the
 * last key and any local extreme. It is also limited to three times the gentler of the two adjacent
 * slopes, which keeps each piece monotone (Fritsch and Carlson 1980). Outside the keys the curve is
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

/* Returns the exact integral from 0 to `time`. For a negative time, its sign is opposite to the
 * curve's. */
double tl_spline_integral(tl_spline spline, double time);
