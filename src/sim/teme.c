/* Converts TEME positions to geodetic coordinates, and to an observer's altitude, azimuth and
 * range. */
#include "sim/teme.h"

#include "sim/calendar.h"
#include "sim/timescale.h"

#define ECCENTRICITY_SQUARED (TL_WGS84_FLATTENING * (2 - TL_WGS84_FLATTENING))

double tl_teme_sidereal_time(double unix_seconds) {
    double seconds = unix_seconds - TL_J2000_UNIX;
    double t = seconds / (36525 * TL_DAY_S);
    double gained_s = 67310.54841 + t * (8640184.812866 + t * (0.093104 - t * 6.2e-6));
    return tl_phase(fmod(seconds, TL_DAY_S) + gained_s, TL_DAY_S);
}

/* Returns the prime vertical radius: the distance along the normal from the ellipsoid to the polar
 * axis. */
static double normal_km(double sin_lat) {
    return TL_WGS84_EQUATOR_KM / sqrt(1 - ECCENTRICITY_SQUARED * sin_lat * sin_lat);
}

tl_geodetic tl_geodetic_from_teme(tl_vec3 position_km, double unix_seconds) {
    double from_axis = hypot(position_km.x, position_km.y);
    double z = position_km.z;
    double lat = atan2(z, from_axis);
    /* The latitude is found by fixed-point iteration. For a point above the ground, each iteration
     * reduces the error more than a hundredfold. */
    for (int round = 0; round < 7; round++)
        lat = atan2(z + ECCENTRICITY_SQUARED * normal_km(sin(lat)) * sin(lat), from_axis);
    double lon = atan2(position_km.y, position_km.x) - tl_teme_sidereal_time(unix_seconds);
    double ground = TL_WGS84_EQUATOR_KM * TL_WGS84_EQUATOR_KM / normal_km(sin(lat));
    return (tl_geodetic){{lat, tl_wrap_angle(lon)}, from_axis * cos(lat) + z * sin(lat) - ground};
}

tl_vec3 tl_ground_from_teme(tl_vec3 position_km, double unix_seconds) {
    /* The vertical through a point misses the Earth's centre. It meets the equatorial plane about
     * e² × R × cos(latitude) from the axis, where e and R are the ellipsoid's eccentricity and
     * radius. Dividing z by 1 − e² R / r, where r is the point's distance from the centre, allows
     * for this offset. It turns the position into the direction of the vertical. */
    position_km.z /= 1 - ECCENTRICITY_SQUARED * TL_WGS84_EQUATOR_KM / tl_length(position_km);
    tl_mat4 to_earth = tl_earth_from_teme(unix_seconds);
    return tl_normalize(tl_transform_direction(&to_earth, position_km));
}

tl_mat4 tl_earth_from_teme(double unix_seconds) {
    tl_vec3 equinox = tl_direction(TL_PI - tl_teme_sidereal_time(unix_seconds), 0);
    const tl_vec3 north = {0, 1, 0};
    return tl_basis(equinox, tl_cross(north, equinox), north);
}

tl_sighting tl_sighting_from_teme(tl_vec3 position_km, double unix_seconds, tl_lat_lon observer) {
    double turn = observer.lon + tl_teme_sidereal_time(unix_seconds);
    tl_vec3 up = {cos(observer.lat) * cos(turn), cos(observer.lat) * sin(turn), sin(observer.lat)};
    tl_vec3 east = {-sin(turn), cos(turn), 0};
    tl_vec3 site = tl_times(up, normal_km(up.z));
    site.z *= 1 - ECCENTRICITY_SQUARED;
    tl_vec3 sight = tl_sub(position_km, site);
    double azimuth = atan2(tl_dot(sight, east), tl_dot(sight, tl_cross(up, east)));
    return (tl_sighting){TL_PI / 2 - tl_angle_between(sight, up), tl_mod(azimuth, TL_TURN),
                         tl_length(sight)};
}
