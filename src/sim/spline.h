/* A smooth curve through keys that never overshoots them: a cubic Hermite spline.
 *
 * A key's tangent is the slope from the key before it to the key after. It is zero at the first
 * key, the last and a local extreme, and at most three times the gentler of the slopes beside it,
 * which keeps each piece monotone (Fritsch and Carlson 1980). Outside the keys the curve holds. */
#pragma once

/* A view of the caller's numbers: one key or more, at times that strictly increase. */
typedef struct {
    const double *times, *values;
    int count;
} tl_spline;

double tl_spline_tangent(tl_spline spline, int key);

/* At a key's time it is that key's value exactly. */
double tl_spline_at(tl_spline spline, double time);

/* From time 0, in closed form. Before 0 it has the opposite sign to the curve. */
double tl_spline_integral(tl_spline spline, double time);
