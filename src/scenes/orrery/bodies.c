/* Draws the Sun, Earth and Moon for both the textbook model and the precise model. This file
 * also draws the close-up inset, and the label and trail of any body. */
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

/* The ambient light is earthshine, and the copper light in the umbra is sunlight that the Earth's
 * air refracts. Both are exaggerated, as the eye or a long exposure would show them. */
static const tl_material moon_material = {TL_AIRLESS, .ambient = {0.009F, 0.011F, 0.017F},
                                          .map = &tl_moon_map,
                                          .umbra_light = {0.13F, 0.02F, 0.004F}};

void tl_orrery_add_bodies(const tl_orrery *model, double night_light, tl_frame *frame) {
    frame->sunlights[0] = model->on_earth;
    frame->sunlights[1] = model->on_moon;
    frame->sunlights[0].night_light = frame->sunlights[1].night_light = night_light;
    add_body(frame, TL_SUN_NODE, model->sun_radius,
             (tl_material){TL_STAR, .diffuse = {1, 0.82F, 0.5F, 1}}, NULL);
    add_body(frame, TL_EARTH_NODE, model->earth_radius, tl_earth_material(frame->time),
             &frame->sunlights[0]);
    add_body(frame, TL_MOON_NODE, model->moon_radius, moon_material, &frame->sunlights[1]);
    tl_solid *moon = &frame->solids[frame->count.solids - 1];
    moon->world = tl_mul(moon->world, tl_rotation_y(model->moon_turn));
}

static bool is_in_penumbra(const tl_sunlight *light) {
    double from_axis = tl_length(tl_cross(light->occluder, tl_normalize(light->sun)));
    return light->occluder_radius > 0 && from_axis < 1 + 2 * light->occluder_radius;
}

/* Adds an inset of the Moon as seen from the Earth's centre, with north up. During a solar
 * eclipse the inset shows the Earth from the Moon instead. */
void tl_orrery_add_close_view(const tl_orrery *model, tl_frame *frame) {
    const double distance = 220; /* in the body's radii */
    bool of_earth = is_in_penumbra(&model->on_earth);
    const tl_mat4 *earth = &frame->nodes[TL_EARTH_NODE].world;
    tl_mat4 moon = tl_mul(frame->nodes[TL_MOON_NODE].world, tl_rotation_y(model->moon_turn));
    const tl_mat4 *body = of_earth ? earth : &moon;
    tl_vec3 to_earth = tl_normalize(tl_sub(tl_column(earth, 3), tl_column(&moon, 3)));

    tl_frame *inset = tl_add_inset(frame, 0.86, of_earth ? 0.1 : 0.052);
    inset->camera =
        (tl_camera){.field_of_view = 2.3 / distance, .near = distance - 2, .far = distance + 2};
    tl_camera_look(&inset->camera, tl_times(to_earth, of_earth ? -distance : distance),
                   (tl_vec3){0, 0, 0}, tl_column(earth, 1));
    inset->camera.pose = tl_mul(inset->camera.pose, tl_translation((tl_vec3){0, 0.18, 0}));
    inset->sunlights[0] = of_earth ? model->on_earth : model->on_moon;
    tl_mat4 turned = tl_compose((tl_vec3){0, 0, 0}, *body, 1 / tl_length(tl_column(body, 0)));
    tl_material material = of_earth ? tl_earth_material(frame->time) : moon_material;
    tl_add_solid(inset, &(tl_solid){TL_SPHERE, turned, material, .sunlight = inset->sunlights});
    tl_add_caption(inset, of_earth ? "From the Moon" : "From Earth", NULL, TL_ORRERY_TEXT);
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
