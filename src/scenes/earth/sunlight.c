#include "scenes/earth/sunlight.h"

#include "sim/eclipse.h"

/* No shadow touches a body if the Sun and the other body are more than 1.6° apart, as seen from its
 * centre. The margin covers the error of tl_rough_moon_at(). */
static bool may_eclipse(tl_vec3 sun_km, tl_vec3 other_km) {
    return tl_angle_between(sun_km, other_km) < 2 * TL_DEGREE;
}

/* Describes the sunlight on a body of radius `radius_km`. `sun_km` and `other_km` are the
 * positions of the Sun and of the occluding body, relative to the lit body. */
static tl_sunlight sunlight(const tl_mat4 *to_world, tl_vec3 sun_km, tl_vec3 other_km,
                            double other_radius_km, double radius_km) {
    return (tl_sunlight){
        .sun = tl_transform_direction(to_world, tl_times(sun_km, 1 / radius_km)),
        .occluder = tl_transform_direction(to_world, tl_times(other_km, 1 / radius_km)),
        .sun_radius = TL_SUN_RADIUS_KM / radius_km,
        .occluder_radius = may_eclipse(sun_km, other_km) ? other_radius_km / radius_km : 0,
    };
}

tl_sunlight tl_sunlight_on_earth(const tl_moon *moon, const tl_mat4 *world_from_equator) {
    tl_sunlight light = sunlight(world_from_equator, moon->sun_position_km, moon->position_km,
                                 TL_MOON_RADIUS_KM, TL_WGS84_EQUATOR_KM);
    light.flattening = TL_WGS84_FLATTENING;
    return light;
}

tl_sunlight tl_sunlight_on_moon(const tl_moon *moon, const tl_mat4 *world_from_equator) {
    return sunlight(world_from_equator, tl_sub(moon->sun_position_km, moon->position_km),
                    tl_times(moon->position_km, -1), TL_SHADOW_EARTH_RADIUS_KM, TL_MOON_RADIUS_KM);
}

tl_sunlight tl_earth_sunlight(double unix_seconds, const tl_mat4 *world_from_equator) {
    tl_moon moon = tl_rough_moon_at(unix_seconds);
    if (may_eclipse(moon.sun_position_km, moon.position_km))
        moon = tl_moon_at(unix_seconds);
    return tl_sunlight_on_earth(&moon, world_from_equator);
}
