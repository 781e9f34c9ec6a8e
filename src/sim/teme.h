/* Conversions from SGP4's TEME frame to places on the ground. They use the WGS84 ellipsoid, assume
 * UT1 = UTC, and ignore polar motion. */
#pragma once

#include "base/mat4.h"
#include "sim/globe.h"

/* Returns the Greenwich mean sidereal time in radians, by the 1982 formula that defines TEME. */
double tl_teme_sidereal_time(double unix_seconds);

typedef struct {
    tl_lat_lon place; /* with geodetic latitude */
    double height_km;
} tl_geodetic;

tl_geodetic tl_geodetic_from_teme(tl_vec3 position_km, double unix_seconds);

/* Returns the place on the ground below a position. The result is a point on the unit sphere, in
 * the earth frame. This function is faster than tl_geodetic_from_teme(), and is accurate to
 * 0.001°. */
tl_vec3 tl_ground_from_teme(tl_vec3 position_km, double unix_seconds);

/* Returns the rotation from TEME to the earth frame of sim/globe.h. */
tl_mat4 tl_earth_from_teme(double unix_seconds);

/* A satellite as an observer at sea level sees it, without refraction. */
typedef struct {
    double altitude, azimuth; /* radians */
    double range_km;
} tl_sighting;

tl_sighting tl_sighting_from_teme(tl_vec3 position_km, double unix_seconds, tl_lat_lon observer);
