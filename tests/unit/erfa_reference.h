/* Expected astronomical values, computed with ERFA alone. Times are Unix seconds, UT1 is taken
 * as UTC, and angles are radians. ERFA transforms through the celestial intermediate frame and
 * the core through the equinox, so the two are independent. */
#pragma once

#include "sim/globe.h"

/* ERFA knows only the leap seconds. Outside the years 1972 to 2027, the core's ΔT is used, so that
 * positions are compared at equal TT. test_time.c checks that ΔT. */
double erfa_tt_minus_utc(double time);

/* Greenwich apparent sidereal time. */
double erfa_sidereal_time(double time);

tl_lat_lon erfa_subsolar(double time);

/* The place where a star at these J2000 coordinates is overhead, without aberration. */
tl_lat_lon erfa_substellar(double time, double right_ascension, double declination);

/* The Sun's altitude for an observer on the WGS84 ellipsoid, without refraction. `azimuth` may
 * be NULL. */
double erfa_sun_altitude(double time, tl_lat_lon observer, double *azimuth);

/* The geometric Moon, just as eraMoon98 gives it. It is accurate to only 18″ and 32 km. */
typedef struct {
    tl_lat_lon sublunar;
    double distance_km, illuminated_fraction;
} erfa_moon;

erfa_moon erfa_moon_at(double time);

double erfa_separation(tl_lat_lon a, tl_lat_lon b);
