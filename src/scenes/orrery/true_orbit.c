#include "scenes/orrery/true_orbit.h"

#include "sim/calendar.h"
#include "sim/moon.h"

/* The gravitational constant times the mass, in au³ per day². */
#define SUN_GM 2.9591221e-4
#define EARTH_AND_MOON_GM 8.9970114e-10

static const struct {
    double semi_major_axis_au;
    double farthest; /* an upper bound on the distance from 1600 to 2400, in semi-major axes */
} sizes[TL_TRUE_ORBIT_COUNT] = {
    [TL_PLANET_MERCURY] = {0.387099, 1.21},
    [TL_PLANET_VENUS] = {0.723336, 1.01},
    [TL_PLANET_EARTH] = {1, 1.02},
    [TL_PLANET_MARS] = {1.52371, 1.1},
    [TL_PLANET_JUPITER] = {5.20289, 1.06},
    [TL_PLANET_SATURN] = {9.53668, 1.07},
    [TL_PLANET_URANUS] = {19.1892, 1.06},
    [TL_PLANET_NEPTUNE] = {30.0699, 1.02},
    [TL_ORBIT_OF_MOON] = {384400 / TL_AU_KM, 1.06},
};

static double gm_of(const tl_true_orbit *orbit) {
    return orbit->body == TL_ORBIT_OF_MOON ? EARTH_AND_MOON_GM : SUN_GM;
}

static double units_per_au(const tl_true_orbit *orbit) {
    return orbit->distance > 0 ? orbit->distance / sizes[orbit->body].semi_major_axis_au : 1;
}

/* The parent's space is the ecliptic2000 frame of sim/globe.h, turned half-way round +Y. */
static tl_vec3 in_parent_space(const tl_true_orbit *orbit, tl_vec3 au) {
    return tl_times((tl_vec3){-au.x, au.y, -au.z}, units_per_au(orbit));
}

static tl_vec3 moon_au(double unix_seconds) {
    tl_moon moon = tl_moon_at(unix_seconds);
    tl_mat4 to_ecliptic = tl_inverse_rotation(
        tl_mul(tl_equator_from_j2000(unix_seconds, &moon.sun), tl_rotation_z(TL_J2000_OBLIQUITY)));
    return tl_transform_direction(&to_ecliptic, tl_times(moon.position_km, 1 / TL_AU_KM));
}

tl_vec3 tl_true_orbit_position(const tl_true_orbit *orbit, tl_body_positions *bodies) {
    int body = orbit->body;
    if (!bodies->is_known[body]) {
        /* A trail may reach beyond the years in which the series hold. */
        double time = tl_clamp(bodies->unix_seconds, TL_FIRST_UNIX, TL_LAST_UNIX);
        bodies->position_au[body] =
            body == TL_ORBIT_OF_MOON ? moon_au(time) : tl_heliocentric_au((tl_planet)body, time);
        bodies->is_known[body] = true;
    }
    return in_parent_space(orbit, bodies->position_au[body]);
}

static tl_planet_motion moon_motion(double unix_seconds) {
    const double step_s = 10;
    tl_vec3 now = moon_au(unix_seconds);
    tl_vec3 step = tl_sub(moon_au(unix_seconds + step_s), now);
    return (tl_planet_motion){now, tl_times(step, TL_DAY_S / step_s)};
}

tl_ellipse tl_true_orbit_ellipse(const tl_true_orbit *orbit, double unix_seconds) {
    tl_planet_motion motion = orbit->body == TL_ORBIT_OF_MOON
                                  ? moon_motion(unix_seconds)
                                  : tl_heliocentric_motion((tl_planet)orbit->body, unix_seconds);
    tl_ellipse au = {0};
    tl_two_body_ellipse(motion.position_au, motion.velocity_au_day, gm_of(orbit), &au);
    return (tl_ellipse){in_parent_space(orbit, au.centre), in_parent_space(orbit, au.major),
                        in_parent_space(orbit, au.minor)};
}

double tl_true_orbit_reach(const tl_true_orbit *orbit) {
    return units_per_au(orbit) * sizes[orbit->body].semi_major_axis_au *
           sizes[orbit->body].farthest;
}

/* The period follows from Kepler's third law. */
double tl_true_orbit_period_s(const tl_true_orbit *orbit) {
    double a = sizes[orbit->body].semi_major_axis_au;
    return TL_TURN * sqrt(a * a * a / gm_of(orbit)) * TL_DAY_S;
}
