/* Two models of the subsolar point: the simple formula of a graphics textbook, and the precise
 * astronomical one. */
#pragma once

#include "sim/globe.h"

typedef struct {
    /* The point that has the Sun at its zenith, and a faster estimate of it for drawing tracks. */
    tl_lat_lon (*subsolar)(double unix_seconds);
    tl_lat_lon (*rough_subsolar)(double unix_seconds);
    /* The latitude of the tropics, in radians. */
    double (*obliquity)(double unix_seconds);
    /* The Unix time of an equinox or solstice, from March (quarter 0) to December (quarter 3). */
    double (*season_start)(int year, int quarter);
    /* The horizontal parallax: how much lower the Sun appears at the horizon than it would from the
     * Earth's centre. */
    double parallax;
} tl_sun_model;

/* spin = 360° × (t mod 86400) / 86400
 * tilt = −23.4° × cos(360° × ((t + 864000) mod 31557600) / 31557600)
 * The subsolar point is at latitude `tilt` and longitude 180° − `spin`. */
extern const tl_sun_model tl_textbook_sun;

/* The apparent Sun of sim/sun.h. */
extern const tl_sun_model tl_precise_sun;

/* Returns apparent minus mean solar time, as an angle. This is how far the true Sun is west of the
 * mean Sun. */
double tl_equation_of_time(double unix_seconds, tl_lat_lon subsolar);
