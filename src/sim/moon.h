/* The Moon's apparent position, from the largest terms of ELP/MPP02, and its orientation.
 *
 * Times are Unix seconds in the years 1600 to 2400, and angles are in radians. sim/globe.h defines
 * the frames and sim/timescale.h the time scales. docs/accuracy.md gives the errors. */
#pragma once

#include "sim/shadow.h"
#include "sim/sun.h"

#define TL_MOON_RADIUS_KM 1737.4

/* The Moon and the Sun as seen from the Earth's centre. The positions are apparent, which means
 * that they are corrected for the travel time of light. The phase and the shadows can therefore be
 * computed from them with straight lines. */
typedef struct {
    tl_vec3 position_km, sun_position_km; /* in the equator frame */
    /* The Moon's direction in the ecliptic frame. The longitude is from 0 to 2 pi. */
    double ecliptic_longitude, ecliptic_latitude;
    double distance_km;
    tl_sun sun; /* the Sun and the Earth's orientation at the same time */
} tl_moon;

tl_moon tl_moon_at(double unix_seconds);

/* The same as tl_moon_at(), for a caller that already has tl_sun_at() of that time. */
tl_moon tl_moon_with_sun(double unix_seconds, const tl_sun *sun);

/* A much faster version of tl_moon_at(), accurate to 0.3° and 700 km. It is used to draw the Moon's
 * path. */
tl_moon tl_rough_moon_at(double unix_seconds);

/* Returns the point where the line from the Earth's centre to the Moon crosses the ground, with
 * geocentric latitude. */
tl_lat_lon tl_sublunar_point(const tl_moon *moon);

/* Returns the fraction of the Moon's disc that faces the Sun, from 0 to 1. Eclipses are ignored. */
double tl_moon_illuminated_fraction(const tl_moon *moon);

/* Returns the rotation from the moon frame to the equator frame, including libration. */
tl_mat4 tl_equator_from_moon(double unix_seconds, const tl_moon *moon);
