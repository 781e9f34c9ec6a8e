/* Adds the scene's two bodies to a frame: the Earth, and the cube that orbits the Earth. */
#include "scenes/earth/earth.h"

#include "scenes/figures.h"

#define CUBE_HALF_EDGE_KM 25.0
#define CUBE_TUMBLE_S 60.0

static const tl_asset default_logo = {.kind = TL_DECAL, .file = "logo.png", .is_essential = true};
static const tl_asset user_logo = {.kind = TL_DECAL, .param = "cube-texture", .is_essential = true};

static tl_colour colour_of(const tl_params *params, const char *name) {
    const double *rgb = tl_get(params, name)->numbers;
    return (tl_colour){(float)rgb[0], (float)rgb[1], (float)rgb[2], 1};
}

#define PHONG_MATERIAL(params, node)                                                               \
    ((tl_material){.ambient = colour_of(params, node "-ambient"),                                  \
                   .diffuse = colour_of(params, node "-diffuse"),                                  \
                   .specular = colour_of(params, node "-specular"),                                \
                   .emissive = colour_of(params, node "-emissive"),                                \
                   .shininess = tl_number(params, node "-shininess")})

static void add_body(const tl_params *params, const tl_node *node, tl_shape shape,
                     tl_material material, tl_frame *frame) {
    tl_solid solid = {.shape = shape, .world = node->world, .node = node, .material = material};
    solid.sunlight = material.shading == TL_PLANET ? tl_earth_eclipse(frame) : NULL;
    solid.shows_wireframe = tl_has(params, "show", "wireframe");
    solid.shows_normals = tl_has(params, "show", "normals");
    tl_add_solid(frame, &solid);
}

static void add_earth(const tl_params *params, const tl_earth_pose *pose, tl_frame *frame) {
    const tl_material real = tl_earth_material(frame->time);
    tl_material material =
        tl_has(params, "look", "classic") ? PHONG_MATERIAL(params, "earth") : real;
    material.map = real.map;
    material.seasons = real.seasons;
    material.season = real.season;
    add_body(params, tl_add_node(frame, "earth", NULL, pose->earth), TL_SPHERE, material, frame);
}

/* Returns the point where the line of sight to a hidden point enters the globe. */
static tl_vec3 seen_through(tl_vec3 eye, tl_vec3 point) {
    tl_vec3 sight = tl_normalize(tl_sub(point, eye));
    double reach = tl_ray_to_sphere(eye, sight, (tl_vec3){0, 0, 0}, TL_JUST_ABOVE_GROUND);
    return tl_add(eye, tl_times(sight, reach));
}

/* Draws the hidden part of the orbit dotted, as in a technical drawing. */
static void add_hidden_orbit(const tl_mat4 *orbit, tl_frame *frame) {
    enum { DOTS = 144 };
    const tl_pen pen = {.colour = {0.75F, 0.86F, 1, 0.3F}, .width = 1};
    tl_vec3 eye = tl_camera_eye(&frame->camera);
    for (int i = 0; i < DOTS; i++) {
        tl_vec3 from = tl_transform_point(orbit, tl_direction(i * TL_TURN / DOTS, 0));
        tl_vec3 to = tl_transform_point(orbit, tl_direction((i + 0.45) * TL_TURN / DOTS, 0));
        if (tl_is_hidden(frame, from) && tl_is_hidden(frame, to))
            tl_add_segment(frame, seen_through(eye, from), seen_through(eye, to), pen);
    }
}

static void add_cube_guide(const tl_mat4 *orbit, tl_vec3 position, double half_edge,
                           tl_frame *frame) {
    tl_add_circle(frame, orbit, 256, (tl_pen){.colour = {0.75F, 0.86F, 1, 0.6F}, .width = 1.25F});
    bool is_behind = tl_is_hidden(frame, position);
    if (is_behind)
        add_hidden_orbit(orbit, frame);
    double apparent_size = half_edge / tl_length(tl_sub(position, tl_camera_eye(&frame->camera)));
    tl_colour colour = {0.85F, 0.92F, 1, is_behind ? 0.7F : 1};
    tl_mark ring = {position, TL_RING, 11, colour, "Cube", .note = is_behind ? "(behind)" : NULL};
    /* The ring is left out once the cube is large enough to fill the ring. */
    if (is_behind || apparent_size < 0.005)
        tl_add_mark(frame, &ring);
}

/* At its true size the cube covers a pixel or two, so an inset shows the user's logo close up. */
static void add_close_up(tl_material material, tl_frame *frame) {
    tl_frame *inset = tl_add_inset(frame, 0.86, 0.06);
    inset->light = frame->light;
    tl_mat4 pose = tl_translation((tl_vec3){0, 0.25, 10});
    inset->camera = (tl_camera){.pose = pose, .field_of_view = 0.33, .near = 5, .far = 15};
    tl_mat4 turned = tl_mul(tl_rotation_x(15 * TL_DEGREE), tl_rotation_y(-20 * TL_DEGREE));
    tl_add_solid(inset, &(tl_solid){TL_CUBE, turned, material});
    tl_add_caption(inset, "Cube", NULL, (tl_colour){0.85F, 0.92F, 1, 1});
}

static void add_cube(const tl_params *params, tl_frame *frame) {
    double radius = (TL_EARTH_RADIUS_KM + tl_number(params, "cube-altitude")) / TL_EARTH_RADIUS_KM;
    tl_mat4 orbit =
        tl_mul(tl_rotation_x(tl_number(params, "inclination") * TL_DEGREE), tl_scaling(radius));
    double travelled = tl_phase(frame->time, tl_number(params, "cube-period"));
    tl_vec3 position = tl_transform_point(&orbit, tl_direction(travelled, 0));

    double a = tl_phase(frame->time, CUBE_TUMBLE_S);
    tl_mat4 tumble = tl_mul(tl_rotation_x(a), tl_mul(tl_rotation_y(a), tl_rotation_z(a)));
    double half_edge = tl_number(params, "cube-scale") * CUBE_HALF_EDGE_KM / TL_EARTH_RADIUS_KM;
    const tl_node *node = tl_add_node(frame, "cube", NULL, tl_compose(position, tumble, half_edge));

    tl_material material = {.diffuse.a = 1, .emissive = {1, 1, 1, 1}, .shininess = 1};
    if (tl_has(params, "look", "classic"))
        material = PHONG_MATERIAL(params, "cube");
    material.map = tl_get(params, "cube-texture")->is_none ? &default_logo : &user_logo;
    add_body(params, node, TL_CUBE, material, frame);
    bool is_tiny = half_edge > 0 && half_edge < 0.04 * tl_camera_span(&frame->camera, position);
    if (material.map == &user_logo && is_tiny && frame->inset.aspect == 0)
        add_close_up(material, frame);
    if (tl_is_on(params, "cube-guide"))
        add_cube_guide(&orbit, position, half_edge, frame);
}

void tl_earth_add_bodies(const tl_params *params, const tl_earth_pose *pose, tl_frame *frame) {
    add_earth(params, pose, frame);
    add_cube(params, frame);
}
