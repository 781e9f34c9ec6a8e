/* The Moon's phases, and eclipses of the Sun and the Moon.
 *
 * Times are Unix seconds and angles are radians; docs/accuracy.md gives the errors. */
#pragma once

#include "sim/moon.h"

#include <stdbool.h>

/* The radius that is used to compute the Earth's shadow. Danjon's rule adds 1% for the
 * atmosphere. */
#define TL_SHADOW_EARTH_RADIUS_KM (1.01 * TL_WGS84_EQUATOR_KM)

/* Finds where the axis of the Moon's shadow first meets the WGS84 ellipsoid, with geodetic
 * latitude. Returns false and leaves `place` unchanged if the axis misses the Earth or points away
 * from it. */
bool tl_eclipse_point(const tl_moon *moon, tl_lat_lon *place);

/* Each value is the number of right angles by which the Moon's ecliptic longitude is ahead of the
 * Sun's. */
typedef enum { TL_NEW_MOON, TL_FIRST_QUARTER, TL_FULL_MOON, TL_LAST_QUARTER } tl_quarter;

typedef struct {
    double time;
    tl_quarter quarter;
} tl_moon_phase;

typedef enum {
    TL_NO_ECLIPSE,        /* never the result of a search */
    TL_PENUMBRAL_ECLIPSE, /* lunar only */
    TL_PARTIAL_ECLIPSE,
    TL_TOTAL_ECLIPSE,
    TL_ANNULAR_ECLIPSE, /* solar only */
    TL_HYBRID_ECLIPSE,  /* solar only: total on part of its path and annular on the rest */
} tl_eclipse_kind;

typedef struct {
    /* The time of greatest eclipse, when the shadow's axis is nearest to the centre of the shaded
     * body. */
    double time;
    tl_eclipse_kind kind;
    /* The distance from the shadow's axis to the centre of the shaded body, in equatorial Earth
     * radii. It is positive if the Moon passes to the north. */
    double gamma;
} tl_eclipse;

typedef enum { TL_PREVIOUS = -1, TL_NEXT = 1 } tl_search;

/* Each function returns the next or the previous event. Events within two seconds of the given time
 * are skipped, so a search that starts at an event does not find the same event again. The given
 * time is clamped to the years 1600 to 2400, and the result may lie up to half a year outside this
 * range. */
tl_moon_phase tl_find_moon_phase(double unix_seconds, tl_search direction);
tl_eclipse tl_find_solar_eclipse(double unix_seconds, tl_search direction);
tl_eclipse tl_find_lunar_eclipse(double unix_seconds, tl_search direction);
