/* Two models of the subsolar point: the simple formula of a graphics textbook, and the precise
 * astronomical one. */
#pragma once

#include "sim/globe.h"

typedef struct {
    /* Both functions return the point on Earth that has the Sun straight overhead. The second is
     * faster and less accurate, and is used to draw the point's path. */
    tl_lat_lon (*subsolar)(double unix_seconds);
    tl_lat_lon (*rough_subsolar)(double unix_seconds);
    /* Returns the tilt of the Earth's axis in radians, which is also the latitude of the
     * tropics. */
    double (*obliquity)(double unix_seconds);
    /* Returns the Unix time of an equinox or solstice, from March (quarter 0) to December (quarter
     * 3). */
    double (*season_start)(int year, int quarter);
    /* The horizontal parallax: how much lower the Sun appears at the horizon than it would from the
     * Earth's centre. */
    double parallax;
} tl_sun_model;

/* The textbook model computes two angles from the Unix time t:
 *
 *     spin = 360° × (t mod 86400) / 86400
 *     tilt = −23.4° × cos(360° × ((t + 864000) mod 31557600) / 31557600)
 *
 * The subsolar point is at latitude `tilt` and longitude 180° − `spin`. */
extern const tl_sun_model tl_textbook_sun;

/* The precise model, which uses the Sun's apparent position from sim/sun.h. */
extern const tl_sun_model tl_precise_sun;

/* Returns the equation of time, which is apparent minus mean solar time, as an angle. It says how
 * far the true Sun is west of the mean Sun. */
double tl_equation_of_time(double unix_seconds, tl_lat_lon subsolar);
