/* Turns the geometric positions of the Sun, the Moon and the planets into what an observer sees.
 * The steps are those of the Explanatory Supplement to the Astronomical Almanac: light time, the
 * Sun's deflection of light, and aberration. Vectors are in the equator frame, with the Sun at
 * rest. */
#include "sim/ephemeris.h"

#include "sim/calendar.h"
#include "sim/magnitude.h"
#include "sim/moon.h"
#include "sim/planet_rotation.h"
#include "sim/planets.h"
#include "sim/timescale.h"

#define LIGHT_KM_S 299792.458
#define LIGHT_AU_DAY (LIGHT_KM_S * TL_DAY_S / TL_AU_KM)
#define EARTH_ROTATION_RAD_S 7.292115e-5

/* The planets' sizes are the IAU's (Archinal and others 2018). */
const tl_sky_body_facts tl_sky_bodies[TL_SKY_BODY_COUNT] = {
    [TL_SUN] = {"sun", "Sun", TL_SUN_RADIUS_KM, 0},
    [TL_MOON] = {"moon", "Moon", TL_MOON_RADIUS_KM, 0},
    [TL_MERCURY] = {"mercury", "Mercury", 2440.53, 0.00093},
    [TL_VENUS] = {"venus", "Venus", 6051.8, 0},
    [TL_MARS] = {"mars", "Mars", 3396.19, 0.00589},
    [TL_JUPITER] = {"jupiter", "Jupiter", 71492, 0.06487},
    [TL_SATURN] = {"saturn", "Saturn", 60268, 0.09796},
    [TL_URANUS] = {"uranus", "Uranus", 25559, 0.02293},
    [TL_NEPTUNE] = {"neptune", "Neptune", 24764, 0.01708},
};

static const tl_planet planet_of_body[TL_SKY_BODY_COUNT] = {
    [TL_MERCURY] = TL_PLANET_MERCURY, [TL_VENUS] = TL_PLANET_VENUS,
    [TL_MARS] = TL_PLANET_MARS,       [TL_JUPITER] = TL_PLANET_JUPITER,
    [TL_SATURN] = TL_PLANET_SATURN,   [TL_URANUS] = TL_PLANET_URANUS,
    [TL_NEPTUNE] = TL_PLANET_NEPTUNE,
};

/* ---- The observer ---- */

static tl_planet_motion motion_of(const tl_viewpoint *viewpoint, tl_planet planet) {
    tl_planet_motion motion = tl_heliocentric_motion(planet, viewpoint->unix_seconds);
    const tl_mat4 *to_equator = &viewpoint->equator_from_ecliptic2000;
    return (tl_planet_motion){tl_transform_direction(to_equator, motion.position_au),
                              tl_transform_direction(to_equator, motion.velocity_au_day)};
}

tl_viewpoint tl_viewpoint_at(double unix_seconds, const tl_lat_lon *place) {
    tl_viewpoint viewpoint = {.unix_seconds = unix_seconds, .sun = tl_sun_at(unix_seconds)};
    viewpoint.equator_from_j2000 = tl_equator_from_j2000(unix_seconds, &viewpoint.sun);
    viewpoint.equator_from_ecliptic2000 =
        tl_mul(viewpoint.equator_from_j2000, tl_rotation_z(TL_J2000_OBLIQUITY));

    tl_lat_lon site = place ? *place : (tl_lat_lon){0, 0};
    viewpoint.sidereal_time = tl_mod(viewpoint.sun.sidereal_time + site.lon, TL_TURN);
    tl_vec3 up = tl_direction(viewpoint.sidereal_time, site.lat);
    tl_vec3 east = {cos(viewpoint.sidereal_time), 0, -sin(viewpoint.sidereal_time)};
    viewpoint.horizon_from_equator = tl_inverse_rotation(tl_basis(east, up, tl_cross(east, up)));
    if (place)
        viewpoint.position_km = tl_sea_level_km(up);

    tl_planet_motion earth = motion_of(&viewpoint, TL_PLANET_EARTH);
    tl_vec3 daily_km_s = tl_cross((tl_vec3){0, EARTH_ROTATION_RAD_S, 0}, viewpoint.position_km);
    viewpoint.from_sun_au =
        tl_add(earth.position_au, tl_times(viewpoint.position_km, 1 / TL_AU_KM));
    viewpoint.earth_velocity_c = tl_times(earth.velocity_au_day, 1 / LIGHT_AU_DAY);
    viewpoint.velocity_c = tl_add(viewpoint.earth_velocity_c, tl_times(daily_km_s, 1 / LIGHT_KM_S));
    return viewpoint;
}

/* ---- The path of the light ---- */

/* A body at the time when its light left it. */
typedef struct {
    tl_vec3 from_observer_au, velocity_c;
} light_source;

/* Moves a body back along its velocity, for as long as its light travels. The curvature of its
 * orbit during that time would change its direction by less than 0.1″. */
static light_source before_light_time(tl_vec3 from_observer_au, tl_vec3 velocity_c) {
    double light_path_au = tl_length(from_observer_au) - tl_dot(from_observer_au, velocity_c);
    return (light_source){tl_sub(from_observer_au, tl_times(velocity_c, light_path_au)),
                          velocity_c};
}

static light_source light_source_of(const tl_viewpoint *viewpoint, tl_sky_body body) {
    if (body == TL_SUN)
        return (light_source){.from_observer_au = tl_times(viewpoint->from_sun_au, -1)};
    if (body == TL_MOON) {
        /* The Moon's position already allows for its motion around the Earth during the light time.
         * What remains is the motion around the Sun that it shares with the Earth. */
        tl_moon moon = tl_moon_with_sun(viewpoint->unix_seconds, &viewpoint->sun);
        tl_vec3 offset_km = tl_sub(moon.position_km, viewpoint->position_km);
        return before_light_time(tl_times(offset_km, 1 / TL_AU_KM), viewpoint->earth_velocity_c);
    }
    tl_planet_motion planet = motion_of(viewpoint, planet_of_body[body]);
    return before_light_time(tl_sub(planet.position_au, viewpoint->from_sun_au),
                             tl_times(planet.velocity_au_day, 1 / LIGHT_AU_DAY));
}

/* Applies aberration: to someone who moves, light seems to come from further ahead. */
static tl_vec3 aberrated(tl_vec3 to_source, tl_vec3 velocity_c) {
    return tl_normalize(tl_add(tl_normalize(to_source), velocity_c));
}

/* The Sun's gravity moves a body's image away from the Sun, by up to 1.75″ at the Sun's edge. The
 * formula for a point mass is infinite for a body behind the Sun's centre. The mass is therefore
 * spread over the Sun's core, which reaches a fifth of its radius. */
static tl_vec3 deflected(tl_vec3 direction, tl_vec3 sun_to_body_au, tl_vec3 sun_to_observer_au) {
    const double schwarzschild_radius_au = 1.97412574e-8;
    const double core_radius_au = 0.2 * TL_SUN_RADIUS_KM / TL_AU_KM;
    double body_au = tl_length(sun_to_body_au);
    double observer_au = tl_length(sun_to_observer_au);
    tl_vec3 to_body = tl_times(sun_to_body_au, 1 / body_au);
    tl_vec3 to_observer = tl_times(sun_to_observer_au, 1 / observer_au);
    double core_angle = core_radius_au / body_au + core_radius_au / observer_au;
    double denominator = 1 + tl_dot(to_body, to_observer) + core_angle * core_angle / 2;
    tl_vec3 away = tl_cross(direction, tl_cross(to_observer, to_body));
    return tl_add(direction, tl_times(away, schwarzschild_radius_au / observer_au / denominator));
}

/* ---- The body's appearance ---- */

/* Returns the latitude on a body at which `direction` is overhead. */
static double latitude_beneath(tl_vec3 direction, tl_vec3 north_pole) {
    return asin(tl_clamp(tl_dot(direction, north_pole), -1, 1));
}

/* Returns the direction of a body's north pole. */
static tl_vec3 north_pole_of(const tl_viewpoint *viewpoint, tl_sky_body body, double centuries) {
    return tl_transform_direction(&viewpoint->equator_from_j2000,
                                  tl_north_pole_j2000(body, centuries));
}

tl_apparent tl_apparent_body(const tl_viewpoint *viewpoint, tl_sky_body body) {
    light_source source = light_source_of(viewpoint, body);
    tl_vec3 from_sun_au = tl_add(viewpoint->from_sun_au, source.from_observer_au);
    tl_vec3 direction = tl_normalize(source.from_observer_au);

    /* The lighting depends on the directions of the Sun and the observer from the moving body. */
    tl_vec3 to_sun = aberrated(tl_times(from_sun_au, -1), source.velocity_c);
    tl_vec3 to_observer = tl_times(aberrated(direction, source.velocity_c), -1);
    double centuries = tl_centuries_tt(viewpoint->unix_seconds);
    tl_illumination view = {.from_sun_au = tl_length(from_sun_au),
                            .from_observer_au = tl_length(source.from_observer_au),
                            .year = 2000 + 100 * centuries};
    if (body != TL_SUN) {
        view.phase_angle = tl_angle_between(to_sun, to_observer);
        direction = deflected(direction, from_sun_au, viewpoint->from_sun_au);
    }
    if (body == TL_SATURN || body == TL_URANUS) {
        tl_vec3 pole = north_pole_of(viewpoint, body, centuries);
        view.sun_latitude = latitude_beneath(to_sun, pole);
        view.observer_latitude = latitude_beneath(to_observer, pole);
    }
    return (tl_apparent){
        .direction = aberrated(direction, viewpoint->velocity_c),
        .distance_au = view.from_observer_au,
        .angular_radius = asin(tl_sky_bodies[body].radius_km / TL_AU_KM / view.from_observer_au),
        .to_sun = to_sun,
        .phase_angle = view.phase_angle,
        .illuminated_fraction = (1 + cos(view.phase_angle)) / 2,
        .magnitude = tl_visual_magnitude(body, &view),
        .ring_tilt = body == TL_SATURN ? view.observer_latitude : 0,
    };
}

tl_mat4 tl_equator_from_body(const tl_viewpoint *viewpoint, tl_sky_body body) {
    if (body == TL_MOON) {
        tl_moon moon = tl_moon_with_sun(viewpoint->unix_seconds, &viewpoint->sun);
        return tl_equator_from_moon(viewpoint->unix_seconds, &moon);
    }
    double light_days = tl_length(light_source_of(viewpoint, body).from_observer_au) / LIGHT_AU_DAY;
    double centuries = tl_centuries_tt(viewpoint->unix_seconds) - light_days / 36525;
    return tl_mul(viewpoint->equator_from_j2000, tl_j2000_from_body(body, centuries));
}
