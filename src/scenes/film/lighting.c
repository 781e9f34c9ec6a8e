/* Describes a film's lighting for the PBR renderer: sun, sky, room light, shadow map, mirror and
 * lens. */
#include "scenes/film/film.h"

#include "base/angle.h"
#include "scenes/terrain/quadtree.h"

#define SUN_RADIUS 0.012 /* the angular radius in radians; dust makes the Sun look wider */
#define LAMP_RADIUS 0.1  /* in metres, like the constants below */
#define NEARBY 9.0       /* without a set, shadows reach this far from the target */
/* At this distance from the room, the shadow map covers the whole set. */
#define OUT_OF_THE_ROOM 5.0
#define NEAREST_FOCUS 0.3

static tl_mat4 box_matrix(const tl_film_box *box) {
    tl_vec3 half = tl_times(box->size, 0.5);
    half.z = half.z > 0 ? half.z : 1;
    return tl_trs_matrix(&(tl_trs){box->centre, tl_quat_about((tl_vec3){0, 1, 0}, box->yaw), half});
}

static double distance_outside(const tl_film_box *box, tl_vec3 point) {
    tl_mat4 turn = tl_rotation_y(-box->yaw);
    tl_vec3 p = tl_transform_direction(&turn, tl_sub(point, box->centre));
    tl_vec3 gap = {fabs(p.x) - box->size.x / 2, fabs(p.y) - box->size.y / 2,
                   fabs(p.z) - box->size.z / 2};
    return tl_length((tl_vec3){fmax(gap.x, 0), fmax(gap.y, 0), fmax(gap.z, 0)});
}

/* Fits the single shadow map to the view. The map covers only the room while the camera is
 * inside the room, and grows to cover the whole set as the camera leaves. */
static void fit_shadow_map(const tl_film_data *film_data, const tl_camera *camera,
                           tl_pbr_frame *pbr) {
    const tl_film_box *room = &film_data->film->room.box;
    tl_model_bounds set = film_data->set_bounds;
    tl_sphere all = {camera->target, NEARBY};
    if (film_data->film->set)
        all = (tl_sphere){tl_times(tl_add(set.min, set.max), 0.5),
                          fmax(tl_length(tl_sub(set.max, set.min)) / 2, NEARBY)};
    tl_sphere inner = room->exists ? (tl_sphere){room->centre, tl_length(room->size) / 2 + 1} : all;
    double share = fmin(distance_outside(room, tl_camera_eye(camera)) / OUT_OF_THE_ROOM, 1);
    pbr->centre = tl_add(inner.centre, tl_times(tl_sub(all.centre, inner.centre), share));
    pbr->radius = inner.radius + share * (all.radius - inner.radius);
    pbr->caster_reach =
        fmax(tl_length(tl_sub(all.centre, pbr->centre)) + all.radius - pbr->radius, 0);
}

static void add_lights(const tl_film *film, double time, tl_pbr_frame *pbr) {
    double azimuth = film->sun.azimuth;
    double elevation = film->sun.elevation;
    pbr->sky = (tl_environment){.turn = TL_PI - azimuth, .sun_elevation = elevation, .strength = 1};
    pbr->sky.ground = film->ground.level;
    tl_vec3 to_sun = {sin(azimuth) * cos(elevation), sin(elevation),
                      -cos(azimuth) * cos(elevation)};
    tl_vec3 sunlight = tl_times((tl_vec3){1, 0.95, 0.88}, film->sun.strength);
    pbr->lights[pbr->light_count++] = (tl_light){false, to_sun, sunlight, SUN_RADIUS};
    for (int i = 0; i < film->lamp_count; i++) {
        tl_vec3 colour = tl_colour_track_at(&film->lamps[i].colour_track, time);
        if (tl_length(colour) > 0)
            pbr->lights[pbr->light_count++] =
                (tl_light){true, film->lamps[i].place, colour, LAMP_RADIUS};
    }
}

static tl_lens lens_of(const tl_params *params, const tl_film *film, const tl_camera *camera) {
    double focus = tl_length(tl_sub(camera->target, tl_camera_eye(camera)));
    bool is_on_path = tl_has(params, "view", "film");
    bool blurs = is_on_path && tl_is_on(params, "depth-of-field") && focus > NEAREST_FOCUS;
    return (tl_lens){
        .exposure = exp2(film->lens.stops + tl_number(params, "exposure")),
        .bloom = tl_is_on(params, "bloom") ? film->lens.bloom : 0,
        .aperture = blurs ? film->lens.aperture : 0,
        .focus = focus,
        .blurs_motion = is_on_path && tl_is_on(params, "motion-blur"),
        .is_antialiased = tl_is_on(params, "antialiasing"),
    };
}

static void show_ground(tl_film_data *film_data, tl_frame *frame) {
    tl_terrain *terrain = &film_data->ground.terrain;
    tl_terrain_look_from(terrain, tl_camera_eye(&frame->camera));
    frame->camera.far = fmax(frame->camera.far, tl_terrain_reach(terrain));
    frame->light.direction = film_data->pbr.lights[0].place;
    frame->terrain = terrain;
}

void tl_film_add_lighting(const tl_params *params, double time, tl_frame *frame) {
    tl_film_data *film_data = params->data;
    const tl_film *film = film_data->film;
    bool reflects = tl_is_on(params, "reflections");
    film_data->room = (tl_room){.exists = film->room.box.exists,
                                .box = box_matrix(&film->room.box),
                                .light = tl_colour_track_at(&film->room.colour_track, time),
                                .daylight = film->room.daylight};
    tl_pbr_frame *pbr = &film_data->pbr;
    *pbr = (tl_pbr_frame){
        .has_shadows = tl_is_on(params, "shadows"),
        .mirrors = {box_matrix(&film->mirror)},
        .mirror_count = film->mirror.exists && reflects,
        .pane = box_matrix(&film->glass.pane),
        .has_pane = film->glass.pane.exists && time < film->glass.breaks && reflects,
        .room = &film_data->room,
        .lens = lens_of(params, film, &frame->camera),
        .stage = (tl_stage)tl_choice(params, "stage"),
        .may_lower_quality = tl_has(params, "quality", "auto"),
    };
    add_lights(film, time, pbr);
    fit_shadow_map(film_data, &frame->camera, pbr);
    if (film_data->ground.terrain.clipmap)
        show_ground(film_data, frame);
    frame->pbr = pbr;
}
