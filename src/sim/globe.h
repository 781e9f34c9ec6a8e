/* Latitude and longitude on a sphere, and the astronomical reference frames.
 *
 * Every frame is right-handed. Except in the horizon frame, +Y is north, and angles about Y
 * increase eastward from +Z.
 *
 * "Of date" means at the time in question, because the equator and the ecliptic move slowly.
 * The frames have these names:
 *
 *   earth        turns with the ground; +Z is longitude 180°
 *   moon         turns with the Moon; +Z is longitude 180°, the middle of the far side
 *   equator      the true equator of date; +Z is the true March equinox
 *   ecliptic     the Earth's orbital plane of date; +Z is also the true March equinox
 *   j2000        the mean equator and equinox of the year 2000, as in star catalogues
 *   ecliptic2000 the ecliptic of the year 2000; +Z is the same as in j2000
 *   horizon      an observer's; +Y is the zenith, +X is east and +Z is south */
#pragma once

#include "base/angle.h"
#include "base/vec3.h"

#define TL_WGS84_EQUATOR_KM 6378.137
#define TL_WGS84_FLATTENING (1 / 298.257223563)

/* The air lifts a body on the horizon by this standard angle. */
#define TL_HORIZON_REFRACTION (34.0 / 60 * TL_DEGREE)

/* A latitude and longitude in radians. North and east are positive. */
typedef struct {
    double lat, lon;
} tl_lat_lon;

/* Returns the unit vector at the angle `east` from +Z and the angle `north` from the equator. */
static inline tl_vec3 tl_direction(double east, double north) {
    return (tl_vec3){cos(north) * sin(east), sin(north), cos(north) * cos(east)};
}

/* Converts a latitude and longitude to a point on the unit sphere in the earth frame. */
static inline tl_vec3 tl_globe_point(tl_lat_lon place) {
    return tl_direction(place.lon + TL_PI, place.lat);
}

/* Returns the point of the WGS84 ellipsoid where the vertical has the direction `up`. */
static inline tl_vec3 tl_sea_level_km(tl_vec3 up) {
    const double axis_ratio_squared = (1 - TL_WGS84_FLATTENING) * (1 - TL_WGS84_FLATTENING);
    tl_vec3 outward = {up.x, up.y * axis_ratio_squared, up.z};
    return tl_times(outward, TL_WGS84_EQUATOR_KM / sqrt(tl_dot(up, outward)));
}

static inline tl_lat_lon tl_globe_place(tl_vec3 point) {
    double lat = atan2(point.y, hypot(point.x, point.z));
    return (tl_lat_lon){lat, tl_wrap_angle(atan2(point.x, point.z) + TL_PI)};
}

/* Returns the place on Earth that has `direction` straight overhead at the given Greenwich sidereal
 * time. The direction is in the equator frame. */
static inline tl_lat_lon tl_place_beneath(tl_vec3 direction, double sidereal_time) {
    double lat = atan2(direction.y, hypot(direction.x, direction.z));
    return (tl_lat_lon){lat, tl_wrap_angle(atan2(direction.x, direction.z) - sidereal_time)};
}
