/* The textbook model, which has circular orbits in a scene graph. It can also show the mistakes
 * that students often make with scene graphs. */
#include "scenes/orrery/orrery.h"

#include "sim/calendar.h"
#include "sim/globe.h"

#define TILT (23.4 * TL_DEGREE)

/* The mean June solstice of 2024, when the angle of the Earth's orbit is 0. The full Moon is
 * then a few hours away, and noon at Greenwich is 4½ hours away. */
#define EPOCH 1718955000.0
#define MONTH_AT_EPOCH (-3.5 * TL_DEGREE)
#define SPIN_AT_EPOCH (22.5 * TL_DEGREE)

typedef struct {
    double earth_distance, moon_distance, year_s, month_s, day_s;
    bool moon_is_under_earth, is_swapped, inherits_sizes;
} setup;

static setup setup_of(const tl_params *params, bool with_mistakes) {
    return (setup){tl_number(params, "earth-distance"),
                   tl_number(params, "moon-distance"),
                   tl_number(params, "year") * TL_DAY_S,
                   tl_number(params, "month") * TL_DAY_S,
                   tl_number(params, "day") * TL_DAY_S,
                   with_mistakes && tl_has(params, "hierarchy", "moon-under-spin"),
                   with_mistakes && tl_has(params, "order", "swapped"),
                   with_mistakes && tl_has(params, "sizes", "inherited")};
}

static tl_mat4 orbit(const setup *given, double angle, double distance, double size) {
    tl_mat4 rotation = tl_rotation_y(angle);
    tl_vec3 offset = {distance, 0, 0};
    tl_vec3 position = given->is_swapped ? offset : tl_transform_point(&rotation, offset);
    return tl_compose(position, rotation, given->inherits_sizes ? size : 1);
}

static void find_locals(const setup *given, double time, tl_mat4 locals[TL_ORRERY_NODES]) {
    double a = tl_phase(time - EPOCH, given->year_s);
    double b = tl_phase(time - EPOCH, given->month_s) + MONTH_AT_EPOCH;
    double s = tl_phase(time - EPOCH, given->day_s) + SPIN_AT_EPOCH;
    locals[TL_SYSTEM_NODE] = tl_scaling(given->inherits_sizes ? TL_ORRERY_SUN_RADIUS : 1);
    locals[TL_SUN_NODE] = locals[TL_MOON_NODE] = tl_identity();
    locals[TL_EARTH_ORBIT_NODE] = orbit(given, a, given->earth_distance, TL_ORRERY_EARTH_RADIUS);
    locals[TL_EARTH_NODE] =
        tl_mul(tl_rotation_y(-a), tl_mul(tl_rotation_z(TILT), tl_rotation_y(s)));
    locals[TL_MOON_ORBIT_NODE] = orbit(given, b, given->moon_distance, TL_ORRERY_MOON_RADIUS);
}

typedef struct {
    tl_vec3 earth, moon;
} places;

static places places_at(const setup *given, double time) {
    tl_mat4 locals[TL_ORRERY_NODES];
    find_locals(given, time, locals);
    tl_vec3 moon = tl_column(&locals[TL_MOON_ORBIT_NODE], 3);
    moon = given->moon_is_under_earth ? tl_transform_point(&locals[TL_EARTH_NODE], moon) : moon;
    moon = tl_transform_point(&locals[TL_EARTH_ORBIT_NODE], moon);
    return (places){
        tl_transform_point(&locals[TL_SYSTEM_NODE], tl_column(&locals[TL_EARTH_ORBIT_NODE], 3)),
        tl_transform_point(&locals[TL_SYSTEM_NODE], moon)};
}

tl_orrery tl_textbook_orrery(const tl_params *params, tl_frame *frame) {
    setup given = setup_of(params, true);
    tl_mat4 locals[TL_ORRERY_NODES];
    find_locals(&given, frame->time, locals);
    tl_orrery_add_nodes(frame, locals, given.moon_is_under_earth);

    const tl_mat4 *earth = &frame->nodes[TL_EARTH_NODE].world;
    tl_vec3 to_sun = tl_times(tl_column(earth, 3), -1);
    tl_vec3 moon = tl_column(&frame->nodes[TL_MOON_NODE].world, 3);
    tl_vec3 to_moon = tl_add(moon, to_sun);
    tl_mat4 to_earth = tl_inverse_rotation(*earth);
    tl_lat_lon beneath = tl_globe_place(tl_transform_direction(&to_earth, to_moon));
    tl_set_readout(frame, "moon_distance_km", TL_MEAN_MOON_KM);
    tl_set_readout(frame, "moon_illuminated_fraction",
                   (1 - cos(tl_angle_between(to_sun, to_moon))) / 2);
    tl_set_readout(frame, "sublunar_lat_deg", beneath.lat / TL_DEGREE);
    tl_set_readout(frame, "sublunar_lon_deg", beneath.lon / TL_DEGREE);

    /* The true Sun is so far away that its light reaches the Earth and the Moon from the same
     * direction. */
    bool has_radii = !given.inherits_sizes;
    tl_orrery model = {1, 1, 1};
    if (has_radii)
        model = (tl_orrery){TL_ORRERY_SUN_RADIUS, TL_ORRERY_EARTH_RADIUS, TL_ORRERY_MOON_RADIUS};
    model.on_earth.sun = model.on_moon.sun = to_sun;
    model.moon_km = tl_times(tl_normalize(to_moon), TL_MEAN_MOON_KM);
    model.moon_turn = TL_PI / 2;
    model.reach =
        (given.earth_distance + given.moon_distance) * (has_radii ? 1 : TL_ORRERY_SUN_RADIUS);
    model.sky = tl_orrery_from_equator(TILT);
    return model;
}

double tl_textbook_next_phase(const tl_params *params, double time, int quarter) {
    /* With these mistakes the Moon is in the wrong place, so it would not show the phase. */
    setup given = setup_of(params, true);
    if (given.moon_is_under_earth || given.is_swapped)
        return NAN;
    double month_s = given.month_s;
    double once = EPOCH + month_s * ((quarter - 2) / 4.0 - MONTH_AT_EPOCH / TL_TURN);
    double soonest = time + 2; /* a jump made at a phase must reach the next occurrence */
    return soonest + tl_mod(once - soonest, month_s);
}

/* The Moon's trail covers a few loops, but no more than half of the way round the Sun. */
static void add_moon_trail(const setup *given, tl_frame *frame, tl_pen pen) {
    enum { POINTS = 200 };
    double loops_s =
        given->moon_is_under_earth ? 5 * fmin(given->day_s, given->month_s) : 3 * given->month_s;
    bool has_loops = !given->is_swapped || given->moon_is_under_earth;
    double span_s = has_loops ? fmin(loops_s, given->year_s / 2) : given->year_s / 2;
    tl_vec3 points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = places_at(given, frame->time - span_s * i / (POINTS - 1)).moon;
    tl_orrery_add_trail(frame, points, POINTS, pen);
}

static void add_earth_orbit(tl_vec3 earth, tl_frame *frame, tl_pen pen) {
    tl_mat4 circle =
        tl_compose((tl_vec3){0, 0, 0}, tl_rotation_y(atan2(earth.x, earth.z)), tl_length(earth));
    tl_add_circle(frame, &circle, 180, pen);
}

static void add_ghost(tl_frame *frame, tl_vec3 centre, double radius, const char *label) {
    tl_mat4 world = tl_translation(centre);
    tl_solid ghost = tl_matte(TL_SPHERE, &world, (tl_vec3){radius, radius, radius},
                              (tl_colour){0.45F, 1, 0.55F, 0.22F});
    ghost.material.glows = true;
    tl_add_solid(frame, &ghost);
    tl_orrery_name(frame, &ghost, label, (tl_colour){0.55F, 1, 0.6F, 1});
}

static void add_correct_bodies(const tl_params *params, const setup *mistaken, bool with_trails,
                               tl_frame *frame) {
    setup correct = setup_of(params, false);
    places now = places_at(&correct, frame->time);
    tl_pen pen = {.colour = {0.45F, 1, 0.55F, 0.7F}, .width = 1.5F};
    if (mistaken->is_swapped || mistaken->inherits_sizes) {
        add_ghost(frame, now.earth, TL_ORRERY_EARTH_RADIUS, "Correct Earth");
        if (with_trails)
            add_earth_orbit(now.earth, frame, (tl_pen){{0.45F, 1, 0.55F, 0.4F}, 1.25F, true});
    }
    add_ghost(frame, now.moon, TL_ORRERY_MOON_RADIUS, "Correct Moon");
    if (with_trails)
        add_moon_trail(&correct, frame, pen);
}

void tl_textbook_orrery_aids(const tl_params *params, tl_frame *frame) {
    setup given = setup_of(params, true);
    const struct {
        bool is_made;
        const char *caption;
    } mistakes[] = {
        {given.moon_is_under_earth,
         "Mistake: no push and pop, so the Earth's spin carries the Moon"},
        {given.is_swapped, "Mistake: translation and rotation swapped, so orbits become spins"},
        {given.inherits_sizes, "Mistake: sizes are inherited, and scale the children's orbits too"},
    };
    bool is_mistaken = false;
    for (int i = 0; i < TL_COUNT(mistakes); i++) {
        is_mistaken |= mistakes[i].is_made;
        if (mistakes[i].is_made)
            tl_add_caption(frame, mistakes[i].caption, NULL, TL_ORRERY_MISTAKE);
    }
    bool with_trails = tl_has(params, "show", "trails") && !tl_has(params, "view", "look");
    if (is_mistaken && tl_has(params, "show", "cure"))
        add_correct_bodies(params, &given, with_trails, frame);
    if (!with_trails)
        return;
    if (!given.is_swapped)
        add_earth_orbit(tl_column(&frame->nodes[TL_EARTH_NODE].world, 3), frame,
                        (tl_pen){.colour = TL_ORRERY_EARTH_TRAIL, .width = 1.25F});
    tl_pen pen = {.colour = is_mistaken ? TL_ORRERY_MISTAKE : TL_ORRERY_TEXT, .width = 1.5F};
    add_moon_trail(&given, frame, pen);
}
