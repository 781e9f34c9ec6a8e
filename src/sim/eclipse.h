/* The Moon's phases, and eclipses of the Sun and the Moon.
 *
 * Times are Unix seconds and angles are radians; docs/accuracy.md gives the errors. */
#pragma once

#include "sim/moon.h"

#include <stdbool.h>

/* The radius that is used to draw the Earth's shadow. Danjon's rule adds 1% for the atmosphere. The
 * result is within 3 km of tl_earth_shadow_at_moon(), which gives the contacts. */
#define TL_SHADOW_EARTH_RADIUS_KM (1.01 * TL_WGS84_EQUATOR_KM)

/* The Moon's limb has mountains and valleys, so NASA's catalogues use two radii for it. The first
 * is the mean. The second is smaller and gives the Moon's umbra, because sunlight passes through
 * the valleys. */
#define TL_MOON_LIMB_RADIUS_KM (0.2725076 * TL_WGS84_EQUATOR_KM)
#define TL_MOON_UMBRAL_RADIUS_KM (0.272281 * TL_WGS84_EQUATOR_KM)

/* A search for the next event skips an event that is this near to the search's start. */
#define TL_SAME_EVENT_S 2.0

/* The Earth's shadow at the distance of the Moon. */
typedef struct {
    double offset_km;             /* from the shadow's axis to the Moon's centre */
    double penumbra_km, umbra_km; /* radii */
} tl_earth_shadow;

/* The arguments are apparent positions from the Earth's centre, near full moon. */
tl_earth_shadow tl_earth_shadow_at_moon(tl_vec3 moon_km, tl_vec3 sun_km);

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
