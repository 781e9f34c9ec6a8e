/* Draws the Sun, Earth and Moon for both the textbook model and the precise model. This file
 * also draws the label and trail of any body. */
#include "scenes/orrery/orrery.h"

#include "scenes/earth/maps.h"

const tl_asset tl_moon_map = {
    .kind = TL_GREY_MAP, .file = "moon.jpg", .preview = "moon-small.jpg", .is_essential = true};

tl_mat4 tl_orrery_from_equator(double obliquity) {
    return tl_mul(tl_rotation_y(TL_PI), tl_rotation_z(-obliquity));
}

void tl_orrery_add_nodes(tl_frame *frame, const tl_mat4 locals[TL_ORRERY_NODES],
                         bool moon_is_under_earth) {
    const tl_node *system = tl_add_node(frame, "system", NULL, locals[TL_SYSTEM_NODE]);
    tl_add_node(frame, "sun", system, locals[TL_SUN_NODE]);
    const tl_node *orbit = tl_add_node(frame, "earth-orbit", system, locals[TL_EARTH_ORBIT_NODE]);
    const tl_node *earth = tl_add_node(frame, "earth", orbit, locals[TL_EARTH_NODE]);
    orbit = tl_add_node(frame, "moon-orbit", moon_is_under_earth ? earth : orbit,
                        locals[TL_MOON_ORBIT_NODE]);
    tl_add_node(frame, "moon", orbit, locals[TL_MOON_NODE]);
    frame->has_no_stack = moon_is_under_earth;
    if (moon_is_under_earth)
        frame->nodes[TL_MOON_ORBIT_NODE].mistake = "the Earth's spin leaks in";
}

static void add_body(tl_frame *frame, int node, double radius, tl_material material,
                     const tl_sunlight *light) {
    tl_add_solid(frame, &(tl_solid){TL_SPHERE, tl_mul(frame->nodes[node].world, tl_scaling(radius)),
                                    material, .node = &frame->nodes[node], .sunlight = light});
}

const tl_material tl_orrery_sun_material = {TL_STAR, .diffuse = {1, 0.82F, 0.5F, 1}};

/* The ambient light is earthshine, and the copper light in the umbra is sunlight that the Earth's
 * air refracts. Both are exaggerated, as the eye or a long exposure would show them. */
const tl_material tl_orrery_moon_material = {TL_AIRLESS, .ambient = {0.009F, 0.011F, 0.017F},
                                             .map = &tl_moon_map,
                                             .umbra_light = {0.13F, 0.02F, 0.004F}};

void tl_orrery_add_bodies(const tl_orrery *model, double night_light, tl_frame *frame) {
    frame->sunlights[0] = model->on_earth;
    frame->sunlights[1] = model->on_moon;
    frame->sunlights[0].night_light = frame->sunlights[1].night_light = night_light;
    add_body(frame, TL_SUN_NODE, model->sun_radius, tl_orrery_sun_material, NULL);
    add_body(frame, TL_EARTH_NODE, model->earth_radius, tl_earth_material(frame->time),
             &frame->sunlights[0]);
    add_body(frame, TL_MOON_NODE, model->moon_radius, tl_orrery_moon_material,
             &frame->sunlights[1]);
    tl_solid *moon = &frame->solids[frame->count.solids - 1];
    moon->world = tl_mul(moon->world, tl_rotation_y(model->moon_turn));
}

void tl_orrery_add_stars(const tl_params *params, tl_mat4 rotation, tl_frame *frame) {
    frame->sky.stars = tl_has(params, "show", "stars") ? &tl_star_list : NULL;
    frame->sky.rotation = rotation;
}

void tl_orrery_name(tl_frame *frame, const tl_solid *solid, const char *label, tl_colour colour) {
    tl_vec3 centre = tl_column(&solid->world, 3);
    double radius = tl_solid_radius(solid);
    double span = tl_camera_span(&frame->camera, centre);
    tl_vec3 top = tl_add(centre, tl_times(tl_column(&frame->camera.pose, 1), 1.05 * radius));
    tl_mark dot = {top, TL_DOT, 2.5F, colour, label, .node = solid->node};
    tl_mark body = {centre, TL_BODY, (float)(radius / span), colour, label, .node = solid->node};
    /* A body that fills the picture needs no label. */
    if (radius < 0.006 * span)
        tl_add_mark_if_seen(frame, &dot);
    else if (radius < 0.6 * span && !tl_is_hidden(frame, top))
        tl_add_mark(frame, &body);
}

void tl_orrery_add_trail(tl_frame *frame, const tl_vec3 *points, int count, tl_pen pen) {
    float opacity = pen.colour.a;
    for (int i = 1; i < count; i++) {
        pen.colour.a = opacity * (1 - 0.85F * (float)i / (float)count);
        tl_add_segment(frame, points[i - 1], points[i], pen);
    }
}
