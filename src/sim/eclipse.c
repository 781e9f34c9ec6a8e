/* Searches for the Moon's phases and for solar and lunar eclipses, from the geometry of the shadow
 * cones. */
#include "sim/eclipse.h"

#include "sim/calendar.h"

#define EARTH_KM TL_WGS84_EQUATOR_KM

/* The atmosphere makes the Earth's shadow larger. At the Moon's mean distance, these factors add
 * 64 km to each radius, as Danjon's rule does. Swiss Ephemeris uses the same convention. */
#define PENUMBRA_ENLARGEMENT 1.0079
#define UMBRA_ENLARGEMENT 1.01393

/* The quarter phases are numbered from the new moon of 2000-01-06. Mean phases are evenly spaced in
 * time, and each true phase is within a day of its mean phase. An event is computed from its phase
 * number alone, so every search gives the same time for the same event. */
#define MEAN_PHASE_ZERO 947168400.0
#define MEAN_QUARTER_S (29.530588861 * TL_DAY_S / 4)

/* The time step for finite-difference derivatives. */
#define DIFFERENCE_STEP_S 10.0

/* ---- Shadows ---- */

/* A shadow in the fundamental plane, which is perpendicular to the shadow's axis and passes through
 * the centre of the shaded body. */
typedef struct {
    tl_vec3 axis;       /* a unit vector that points away from the Sun */
    tl_vec3 offset_km;  /* the part of the Moon's position that is perpendicular to the axis */
    double behind_km;   /* from the body that casts the shadow to the plane */
    double from_sun_km; /* from the Sun to the body that casts the shadow */
} shadow;

static tl_vec3 perpendicular_part(tl_vec3 axis, tl_vec3 vector) {
    return tl_sub(vector, tl_times(axis, tl_dot(vector, axis)));
}

/* Returns the Moon's shadow near new moon, and the Earth's shadow near full moon. */
static shadow shadow_of(tl_vec3 moon_km, tl_vec3 sun_km) {
    bool solar = tl_dot(moon_km, sun_km) > 0;
    tl_vec3 from_sun = tl_sub(solar ? moon_km : (tl_vec3){0}, sun_km);
    tl_vec3 axis = tl_normalize(from_sun);
    return (shadow){axis, perpendicular_part(axis, moon_km), fabs(tl_dot(moon_km, axis)),
                    tl_length(from_sun)};
}

static shadow shadow_at(double time) {
    tl_moon moon = tl_moon_at(time);
    return shadow_of(moon.position_km, moon.sun_position_km);
}

static double penumbra_km(shadow s, double body_km) {
    return body_km + s.behind_km * (TL_SUN_RADIUS_KM + body_km) / s.from_sun_km;
}

/* Returns the umbra's radius. It is negative beyond the tip of the cone, where the eclipse is
 * annular. */
static double umbra_km(shadow s, double body_km) {
    return body_km - s.behind_km * (TL_SUN_RADIUS_KM - body_km) / s.from_sun_km;
}

static tl_earth_shadow enlarged(shadow s) {
    return (tl_earth_shadow){tl_length(s.offset_km),
                             PENUMBRA_ENLARGEMENT * penumbra_km(s, EARTH_KM),
                             UMBRA_ENLARGEMENT * umbra_km(s, EARTH_KM)};
}

tl_earth_shadow tl_earth_shadow_at_moon(tl_vec3 moon_km, tl_vec3 sun_km) {
    return enlarged(shadow_of(moon_km, sun_km));
}

/* Stretches space along the Earth's axis so that the ellipsoid becomes a sphere. Straight lines
 * stay straight. */
static tl_vec3 unflatten(tl_vec3 v) {
    return (tl_vec3){v.x, v.y / (1 - TL_WGS84_FLATTENING), v.z};
}

bool tl_eclipse_point(const tl_moon *moon, tl_lat_lon *place) {
    tl_vec3 from = unflatten(moon->position_km);
    tl_vec3 axis = tl_normalize(tl_sub(from, unflatten(moon->sun_position_km)));
    double distance = tl_ray_to_sphere(from, axis, (tl_vec3){0}, EARTH_KM);
    if (distance < 0)
        return false;
    /* Applying the same stretch again, to the point on the sphere, gives the normal of the
     * ellipsoid there. The normal determines the geodetic latitude. */
    tl_vec3 normal = unflatten(tl_add(from, tl_times(axis, distance)));
    *place = tl_place_beneath(normal, moon->sun.sidereal_time);
    return true;
}

/* ---- Phases ---- */

static double mean_phase_time(int number) {
    return MEAN_PHASE_ZERO + number * MEAN_QUARTER_S;
}

static double angle_past_phase(int number, double time) {
    tl_moon moon = tl_moon_at(time);
    double elongation = moon.ecliptic_longitude - moon.sun.ecliptic_longitude;
    return tl_wrap_angle(elongation - number % 4 * TL_PI / 2);
}

/* Finds the time of a phase by Newton's method. */
static double phase_time(int number) {
    double time = mean_phase_time(number);
    for (int step = 0; step < 3; step++) {
        double angle = angle_past_phase(number, time);
        time -= angle * DIFFERENCE_STEP_S /
                (angle_past_phase(number, time + DIFFERENCE_STEP_S) - angle);
    }
    return time;
}

static bool lies_beyond(double time, double start, tl_search direction) {
    return (direction == TL_NEXT ? time - start : start - time) > TL_SAME_EVENT_S;
}

/* Considers the phases numbered first + n × stride, and returns the number of the one nearest to
 * the time. A search in either direction can start with this phase, because its neighbours are days
 * away from the time. */
static int nearest_phase(double time, int first, int stride) {
    return first + stride * (int)round((time - mean_phase_time(first)) / (stride * MEAN_QUARTER_S));
}

tl_moon_phase tl_find_moon_phase(double unix_seconds, tl_search direction) {
    double start = tl_clamp_to_supported_years(unix_seconds);
    for (int number = nearest_phase(start, TL_NEW_MOON, 1);; number += direction) {
        double time = phase_time(number);
        if (lies_beyond(time, start, direction))
            return (tl_moon_phase){time, (tl_quarter)tl_mod(number, 4)};
    }
}

/* ---- Eclipses ---- */

/* The closest approach of a shadow's axis to the shaded body. */
typedef struct {
    double time, speed_km_s;
    shadow shadow;
} approach;

/* Finds the closest approach near the given time. The shadow's offset moves almost in a straight
 * line, so each iteration jumps to the time at which that line is nearest to the origin. */
static approach closest_approach(double time) {
    approach a = {.time = time, .shadow = shadow_at(time)};
    for (int step = 0; step < 3; step++) {
        tl_vec3 moved = tl_sub(shadow_at(a.time + DIFFERENCE_STEP_S).offset_km, a.shadow.offset_km);
        a.speed_km_s = tl_length(moved) / DIFFERENCE_STEP_S;
        a.time -= DIFFERENCE_STEP_S * tl_dot(a.shadow.offset_km, moved) / tl_dot(moved, moved);
        a.shadow = shadow_at(a.time);
    }
    return a;
}

/* Classifies a central solar eclipse, whose shadow axis hits the Earth. The function tests whether
 * the umbra reaches the ground at the start, the middle and the end of the path. The eclipse is
 * total if all three tests pass, and annular if none does. Otherwise it is hybrid, which can happen
 * because the ground is nearer to the Moon in the middle of the path. */
static tl_eclipse_kind central_kind(approach a, double half_chord_km) {
    double half_path_s = half_chord_km / a.speed_km_s;
    shadow middle = a.shadow;
    middle.behind_km -= half_chord_km;
    const shadow places[] = {shadow_at(a.time - half_path_s), middle,
                             shadow_at(a.time + half_path_s)};
    int reached = 0;
    for (int i = 0; i < 3; i++)
        reached += umbra_km(places[i], TL_MOON_UMBRAL_RADIUS_KM) > 0;
    return reached == 3 ? TL_TOTAL_ECLIPSE : reached ? TL_HYBRID_ECLIPSE : TL_ANNULAR_ECLIPSE;
}

static tl_eclipse_kind solar_kind(approach a) {
    tl_vec3 stretched_axis = tl_normalize(unflatten(a.shadow.axis));
    double offset = tl_length(perpendicular_part(stretched_axis, unflatten(a.shadow.offset_km)));
    if (offset < EARTH_KM)
        return central_kind(a, sqrt(EARTH_KM * EARTH_KM - offset * offset));
    double above_limb = tl_length(a.shadow.offset_km) * (1 - EARTH_KM / offset);
    double umbra = umbra_km(a.shadow, TL_MOON_UMBRAL_RADIUS_KM);
    if (above_limb < fabs(umbra))
        return umbra > 0 ? TL_TOTAL_ECLIPSE : TL_ANNULAR_ECLIPSE;
    bool touches = above_limb < penumbra_km(a.shadow, TL_MOON_LIMB_RADIUS_KM);
    return touches ? TL_PARTIAL_ECLIPSE : TL_NO_ECLIPSE;
}

static tl_eclipse_kind lunar_kind(approach a) {
    tl_earth_shadow s = enlarged(a.shadow);
    if (s.offset_km + TL_MOON_LIMB_RADIUS_KM < s.umbra_km)
        return TL_TOTAL_ECLIPSE;
    if (s.offset_km - TL_MOON_LIMB_RADIUS_KM < s.umbra_km)
        return TL_PARTIAL_ECLIPSE;
    bool touches = s.offset_km - TL_MOON_LIMB_RADIUS_KM < s.penumbra_km;
    return touches ? TL_PENUMBRAL_ECLIPSE : TL_NO_ECLIPSE;
}

/* An eclipse requires the Moon to be within 1.6° of the ecliptic. The larger limit here allows for
 * the hours between the mean and the true phase, and for the error of the rough series. */
static bool near_a_node(int number) {
    return fabs(tl_rough_moon_at(mean_phase_time(number)).ecliptic_latitude) < 2.7 * TL_DEGREE;
}

static tl_eclipse find_eclipse(double unix_seconds, tl_search direction, tl_quarter quarter) {
    double start = tl_clamp_to_supported_years(unix_seconds);
    for (int number = nearest_phase(start, (int)quarter, 4);; number += 4 * direction) {
        if (!near_a_node(number))
            continue;
        approach a = closest_approach(mean_phase_time(number));
        tl_eclipse_kind kind = quarter == TL_NEW_MOON ? solar_kind(a) : lunar_kind(a);
        double gamma = copysign(tl_length(a.shadow.offset_km) / EARTH_KM, a.shadow.offset_km.y);
        if (kind != TL_NO_ECLIPSE && lies_beyond(a.time, start, direction))
            return (tl_eclipse){a.time, kind, gamma};
    }
}

tl_eclipse tl_find_solar_eclipse(double unix_seconds, tl_search direction) {
    return find_eclipse(unix_seconds, direction, TL_NEW_MOON);
}

tl_eclipse tl_find_lunar_eclipse(double unix_seconds, tl_search direction) {
    return find_eclipse(unix_seconds, direction, TL_FULL_MOON);
}
