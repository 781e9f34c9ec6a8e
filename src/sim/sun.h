/* The Sun's apparent position and the Earth's orientation, from series fitted to ERFA (IAU
 * 2006/2000A).
 *
 * Times are Unix seconds in the years 1600 to 2400, and angles are in radians. sim/globe.h defines
 * the frames and sim/timescale.h the time scales. docs/accuracy.md gives the errors. */
#pragma once

#include "base/mat4.h"
#include "sim/globe.h"

/* The Sun as seen from the Earth's centre, with precession, nutation and aberration. */
typedef struct {
    double right_ascension, declination; /* in the equator frame */
    double ecliptic_longitude;           /* in the ecliptic frame, 0 to 2 pi */
    double distance_au;
    double obliquity;          /* the angle between the equator and the ecliptic */
    double nutation_longitude; /* how far nutation has moved the equinox along the ecliptic */
    double sidereal_time;      /* Greenwich apparent sidereal time, 0 to 2 pi */
} tl_sun;

tl_sun tl_sun_at(double unix_seconds);

/* A much faster version of tl_sun_at(), accurate to 0.02°. It is used to draw the Sun's path. */
tl_sun tl_rough_sun_at(double unix_seconds);

/* Returns the point on Earth that has the Sun at its zenith. */
tl_lat_lon tl_subsolar_point(const tl_sun *sun);

/* Returns the precession and nutation matrix, which rotates from the j2000 frame to the equator
 * frame. */
tl_mat4 tl_equator_from_j2000(double unix_seconds, const tl_sun *sun);

/* Returns the time in a year when the Sun's longitude is quarter × 90°. Quarter 0 is the March
 * equinox, and 3 is the December solstice. */
double tl_season_start(int year, int quarter);
