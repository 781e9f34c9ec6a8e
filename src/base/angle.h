/* Angle constants, and functions that wrap angles and other periodic quantities. */
#pragma once

#include <math.h>

#define TL_PI 3.14159265358979323846
#define TL_TURN (2 * TL_PI)
#define TL_DEGREE (TL_PI / 180)
#define TL_ARCSECOND (TL_DEGREE / 3600)

static inline double tl_clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

/* Returns x mod period in [0, period), also for negative x. */
static inline double tl_mod(double x, double period) {
    double rest = fmod(x, period);
    if (rest >= 0)
        return rest;
    return rest + period < period ? rest + period : 0;
}

/* Returns the angle in radians, at the given time, of a steady rotation with the given period. The
 * angle is 0 at time 0. */
static inline double tl_phase(double time, double period) {
    return TL_TURN * tl_mod(time, period) / period;
}

/* Wraps an angle into (-pi, pi]. */
static inline double tl_wrap_angle(double radians) {
    return TL_PI - tl_mod(TL_PI - radians, TL_TURN);
}

/* Wraps an angle into (-180, 180]. */
static inline double tl_wrap_degrees(double degrees) {
    return degrees > -180 && degrees <= 180 ? degrees : 180 - tl_mod(180 - degrees, 360);
}
