/* Answers a figure's questions about the sky, which formats/figure/sky.h lists. */
#include "scenes/figure/astronomy.h"

#include "formats/figure/sky.h"
#include "sim/calendar.h"
#include "sim/ephemeris.h"
#include "sim/moon.h"
#include "sim/planets.h"

enum { EARTH = TL_SKY_BODY_COUNT };

static tl_vec3 heliocentric_au(int body, double unix_seconds) {
    static const tl_planet planets[] = {
        [TL_MOON] = TL_PLANET_EARTH,      [TL_MERCURY] = TL_PLANET_MERCURY,
        [TL_VENUS] = TL_PLANET_VENUS,     [TL_MARS] = TL_PLANET_MARS,
        [TL_JUPITER] = TL_PLANET_JUPITER, [TL_SATURN] = TL_PLANET_SATURN,
        [TL_URANUS] = TL_PLANET_URANUS,   [TL_NEPTUNE] = TL_PLANET_NEPTUNE,
        [EARTH] = TL_PLANET_EARTH,
    };
    if (body == TL_SUN)
        return (tl_vec3){0};
    tl_vec3 position_au = tl_heliocentric_au(planets[body], unix_seconds);
    if (body != TL_MOON)
        return position_au;
    tl_moon moon = tl_moon_at(unix_seconds);
    tl_mat4 from_equator = tl_inverse_rotation(
        tl_mul(tl_equator_from_j2000(unix_seconds, &moon.sun), tl_rotation_z(TL_J2000_OBLIQUITY)));
    return tl_add(position_au,
                  tl_transform_direction(&from_equator, tl_times(moon.position_km, 1 / TL_AU_KM)));
}

/* Returns the angle east of +Z, the angle north of the equator, and `third`. */
static tl_vec3 angles_of(tl_vec3 v, double third) {
    return (tl_vec3){tl_mod(atan2(v.x, v.z), TL_TURN), atan2(v.y, hypot(v.x, v.z)), third};
}

tl_vec3 tl_figure_astronomy(int question, int body, double unix_seconds, double latitude,
                            double longitude) {
    if (!(unix_seconds >= TL_FIRST_UNIX && unix_seconds <= TL_LAST_UNIX &&
          isfinite(latitude + longitude)))
        return (tl_vec3){NAN, NAN, NAN};
    if (question == TL_ASK_HELIOCENTRIC)
        return heliocentric_au(body, unix_seconds);
    if (question == TL_ASK_EARTH) {
        tl_sun sun = tl_sun_at(unix_seconds);
        return (tl_vec3){sun.sidereal_time, sun.obliquity, 0};
    }

    tl_lat_lon place = {latitude, longitude};
    tl_viewpoint viewpoint =
        tl_viewpoint_at(unix_seconds, question == TL_ASK_HORIZONTAL ? &place : NULL);
    tl_apparent seen = tl_apparent_body(&viewpoint, (tl_sky_body)body);
    if (question == TL_ASK_EQUATORIAL)
        return angles_of(seen.direction, seen.distance_au);
    if (question == TL_ASK_ECLIPTIC) {
        tl_mat4 ecliptic_from_equator = tl_rotation_z(-viewpoint.sun.obliquity);
        return angles_of(tl_transform_direction(&ecliptic_from_equator, seen.direction), 0);
    }
    if (question == TL_ASK_HORIZONTAL) {
        /* In the horizon frame, +X is east and +Z is south. */
        tl_vec3 v = tl_transform_direction(&viewpoint.horizon_from_equator, seen.direction);
        tl_vec3 angles = angles_of((tl_vec3){v.x, v.y, -v.z}, 0);
        return (tl_vec3){angles.y, angles.x, 0};
    }
    return (tl_vec3){seen.phase_angle, seen.angular_radius, seen.magnitude};
}
