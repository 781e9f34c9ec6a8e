/* The precise model: the true Sun and Moon, in the textbook model's hierarchy. Light, shadows and
 * read-outs come from their true positions, whatever scale they are drawn at. */
#include "scenes/orrery/orrery.h"

#include "scenes/earth/sunlight.h"
#include "sim/calendar.h"
#include "sim/eclipse.h"
#include "sim/timescale.h"

#define SIDEREAL_MONTH_S (27.32 * TL_DAY_S)

/* The view from one body to another is always at true scale, because enlarged bodies would show
 * false eclipses. */
static bool is_true_scale(const tl_params *params) {
    return tl_has(params, "scale", "true") || tl_has(params, "view", "look");
}

/* Returns the scale of the Moon's orbit, in world units per kilometre. */
static double moon_scale(const tl_params *params) {
    return is_true_scale(params) ? tl_number(params, "earth-distance") / TL_AU_KM
                                 : tl_number(params, "moon-distance") / TL_MEAN_MOON_KM;
}

static void add_nodes(const tl_params *params, const tl_moon *moon, const tl_mat4 *from_equator,
                      tl_frame *frame) {
    double a = moon->sun.ecliptic_longitude - TL_PI / 2;
    double b = moon->ecliptic_longitude - moon->sun.ecliptic_longitude - TL_PI;
    tl_mat4 year = tl_rotation_y(a);
    tl_mat4 month = tl_mul(tl_rotation_y(b), tl_rotation_z(moon->ecliptic_latitude));
    tl_mat4 earth = tl_mul(*from_equator, tl_rotation_y(moon->sun.sidereal_time - TL_PI));
    tl_mat4 face = tl_mul(*from_equator, tl_equator_from_moon(frame->time, moon));
    tl_vec3 earth_offset = {tl_number(params, "earth-distance") * moon->sun.distance_au, 0, 0};
    tl_vec3 moon_offset = {moon_scale(params) * moon->distance_km, 0, 0};
    const tl_mat4 locals[TL_ORRERY_NODES] = {
        [TL_SYSTEM_NODE] = tl_identity(),
        [TL_SUN_NODE] = tl_identity(),
        [TL_EARTH_ORBIT_NODE] = tl_mul(year, tl_translation(earth_offset)),
        [TL_EARTH_NODE] = tl_mul(tl_inverse_rotation(year), earth),
        [TL_MOON_ORBIT_NODE] = tl_mul(month, tl_translation(moon_offset)),
        [TL_MOON_NODE] = tl_mul(tl_inverse_rotation(tl_mul(year, month)), face),
    };
    tl_orrery_add_nodes(frame, locals, false);
}

static void set_readouts(const tl_moon *moon, tl_frame *frame) {
    tl_lat_lon place = tl_sublunar_point(moon);
    tl_set_readout(frame, "moon_distance_km", moon->distance_km);
    tl_set_readout(frame, "moon_illuminated_fraction", tl_moon_illuminated_fraction(moon));
    tl_set_readout(frame, "sublunar_lat_deg", place.lat / TL_DEGREE);
    tl_set_readout(frame, "sublunar_lon_deg", place.lon / TL_DEGREE);
    if (!tl_eclipse_point(moon, &place))
        return;
    tl_set_readout(frame, "eclipse_lat_deg", place.lat / TL_DEGREE);
    tl_set_readout(frame, "eclipse_lon_deg", place.lon / TL_DEGREE);
}

tl_orrery tl_precise_orrery(const tl_params *params, tl_frame *frame) {
    tl_moon moon = tl_moon_at(frame->time);
    tl_mat4 from_equator = tl_orrery_from_equator(moon.sun.obliquity);
    add_nodes(params, &moon, &from_equator, frame);
    set_readouts(&moon, frame);

    tl_orrery model = {TL_ORRERY_SUN_RADIUS, TL_ORRERY_EARTH_RADIUS, TL_ORRERY_MOON_RADIUS};
    model.on_earth = tl_sunlight_on_earth(&moon, &from_equator);
    model.on_moon = tl_sunlight_on_moon(&moon, &from_equator);
    model.moon_km = tl_transform_direction(&from_equator, moon.position_km);
    model.reach = tl_number(params, "earth-distance") + moon_scale(params) * TL_MEAN_MOON_KM;
    model.sky = tl_mul(from_equator, tl_equator_from_j2000(frame->time, &moon.sun));
    model.on_earth.shows_outlines = model.on_moon.shows_outlines =
        tl_has(params, "show", "shadow-edges");
    if (is_true_scale(params)) {
        model.sun_radius = moon_scale(params) * TL_SUN_RADIUS_KM;
        model.earth_radius = moon_scale(params) * TL_WGS84_EQUATOR_KM;
        model.moon_radius = moon_scale(params) * TL_MOON_RADIUS_KM;
    }
    return model;
}

/* Draws the Earth's orbit: an ellipse through the Earth, with the mean eccentricity and perihelion.
 */
static void add_earth_orbit(tl_frame *frame) {
    enum { POINTS = 181 };
    const double e = 0.0167;
    double centuries = (frame->time - TL_J2000_UNIX) / (36525 * TL_DAY_S);
    double perihelion = (282.94 + 1.72 * centuries) * TL_DEGREE;
    tl_vec3 earth = tl_column(&frame->nodes[TL_EARTH_NODE].world, 3);
    double now = atan2(earth.x, earth.z);
    double latus = tl_length(earth) * (1 + e * cos(now - perihelion));
    for (int i = 1; i < POINTS; i++) {
        double angle = now + TL_TURN * i / (POINTS - 1);
        tl_vec3 next = tl_times(tl_direction(angle, 0), latus / (1 + e * cos(angle - perihelion)));
        tl_add_segment(frame, earth, next,
                       (tl_pen){.colour = TL_ORRERY_EARTH_TRAIL, .width = 1.25F});
        earth = next;
    }
}

static tl_vec3 rough_offset(const tl_params *params, double time) {
    tl_moon moon = tl_rough_moon_at(time);
    return tl_times(tl_direction(moon.ecliptic_longitude + TL_PI, moon.ecliptic_latitude),
                    moon_scale(params) * moon.distance_km);
}

/* Draws the Moon's path over the last month. The path comes from a fast, approximate theory of
 * the Moon, so it is shifted to start exactly at the Moon. */
static void add_moon_orbit(const tl_params *params, tl_frame *frame) {
    enum { POINTS = 73 };
    tl_vec3 centre =
        tl_sub(tl_column(&frame->nodes[TL_MOON_NODE].world, 3), rough_offset(params, frame->time));
    tl_vec3 points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] =
            tl_add(centre, rough_offset(params, frame->time - SIDEREAL_MONTH_S * i / (POINTS - 1)));
    tl_orrery_add_trail(frame, points, POINTS, (tl_pen){.colour = TL_ORRERY_TEXT, .width = 1.25F});
}

/* Marks where the shadow's axis meets the ground, if the Earth is large enough in the picture. */
static void add_shadow_axis(tl_frame *frame) {
    const tl_node *earth = &frame->nodes[TL_EARTH_NODE];
    tl_lat_lon place = {tl_readout_of(frame, "eclipse_lat_deg") * TL_DEGREE,
                        tl_readout_of(frame, "eclipse_lon_deg") * TL_DEGREE};
    double radius = tl_node_radius(frame, earth);
    tl_vec3 point =
        tl_transform_point(&earth->world, tl_times(tl_globe_point(place), 1.001 * radius));
    if (radius > 0.2 * tl_camera_span(&frame->camera, point))
        tl_add_mark_if_seen(frame, &(tl_mark){point, .radius = 7, .colour = {1, 0.85F, 0.4F, 1},
                                              .label = "Shadow's axis"});
}

/* Returns true if any part of a body lies in the occluder's penumbra, with a margin of 1%. */
static bool is_eclipsed(const tl_sunlight *light) {
    double from_axis = tl_length(tl_cross(light->occluder, tl_normalize(light->sun)));
    double widening = (light->sun_radius + light->occluder_radius) / tl_length(light->sun);
    double penumbra = light->occluder_radius + widening * tl_length(light->occluder);
    return light->occluder_radius > 0 && from_axis < 1.01 * (1 + penumbra);
}

/* Adds a caption that names the kind of eclipse. The kind is taken from the moment of greatest
 * eclipse. */
static void name_eclipse(const tl_params *params, tl_frame *frame) {
    static const char *const names[2][TL_HYBRID_ECLIPSE + 1] = {
        {[TL_PENUMBRAL_ECLIPSE] = "Penumbral lunar eclipse",
         [TL_PARTIAL_ECLIPSE] = "Partial lunar eclipse",
         [TL_TOTAL_ECLIPSE] = "Total lunar eclipse"},
        {[TL_PARTIAL_ECLIPSE] = "Partial solar eclipse",
         [TL_TOTAL_ECLIPSE] = "Total solar eclipse",
         [TL_ANNULAR_ECLIPSE] = "Annular solar eclipse",
         [TL_HYBRID_ECLIPSE] = "Hybrid solar eclipse"}};
    /* Every eclipse begins and ends within this time of its greatest phase. */
    const double reach_s = TL_DAY_S / 4;
    bool is_solar = is_eclipsed(&frame->sunlights[0]);
    if (!is_solar && !is_eclipsed(&frame->sunlights[1]))
        return;
    tl_eclipse *eclipse = params->cache;
    if (eclipse->kind == TL_NO_ECLIPSE || fabs(eclipse->time - frame->time) > reach_s)
        *eclipse = (is_solar ? tl_find_solar_eclipse : tl_find_lunar_eclipse)(frame->time - reach_s,
                                                                              TL_NEXT);
    if (fabs(eclipse->time - frame->time) <= reach_s)
        tl_add_caption(frame, names[is_solar][eclipse->kind], NULL, (tl_colour){1, 0.85F, 0.4F, 1});
}

void tl_precise_orrery_aids(const tl_params *params, tl_frame *frame) {
    const char *scale = is_true_scale(params)
                            ? "True scale"
                            : "Teaching scale: sizes and the Moon's orbit enlarged";
    tl_add_caption(frame, scale, NULL, TL_ORRERY_TEXT);
    name_eclipse(params, frame);
    if (tl_has(params, "show", "shadow-edges"))
        add_shadow_axis(frame);
    if (!tl_has(params, "show", "trails") || tl_has(params, "view", "look"))
        return;
    add_earth_orbit(frame);
    add_moon_orbit(params, frame);
}
