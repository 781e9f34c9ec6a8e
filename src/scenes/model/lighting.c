/* Describes the model's surroundings: the set, the light, the camera and its lens. World space is
 * the file's own space, so the surroundings are scaled to fit the model. */
#include "scenes/model/model_data.h"

#include "base/angle.h"

#define FIELD_OF_VIEW (36 * TL_DEGREE)
#define PERSON_HEIGHT 1.8

typedef enum { AUTO, FULL, FLOOR, BARE } set_kind; /* the options of `set` */

static const tl_asset panorama = {
    .kind = TL_PANORAMA, .param = "environment", .is_essential = true};

static set_kind set_of(const tl_params *params) {
    set_kind kind = (set_kind)tl_choice(params, "set");
    return kind != AUTO ? kind : tl_get(params, "src")->is_none ? FULL : FLOOR;
}

typedef struct {
    tl_mat4 to_world; /* from the set's space */
    double metre;     /* the length of one of the set's metres in world space */
    tl_vec3 centre;   /* the centre and radius of what the camera should show */
    double radius;
    /* The radius that the camera fits into view. It is usually smaller than `radius`, because the
     * corners of a bounding box are mostly empty. */
    double view_radius;
} layout;

static layout lay_out(const tl_params *params) {
    tl_model_bounds extent = ((const tl_model_data *)params->data)->extent;
    tl_vec3 size = tl_sub(extent.max, extent.min);
    layout plan = {.centre = tl_add(extent.min, tl_times(size, 0.5)),
                   .radius = tl_length(size) / 2};
    plan.view_radius = fmax(0.78 * plan.radius, 0.58 * fmax(size.y, fmax(size.x, size.z)));
    bool is_full = set_of(params) == FULL;
    /* The set is scaled so that the model is at most as tall as a person. The diagonal of the
     * model's base is at most 1.6 m, to stay clear of the mirror. Without a mirror it may be 3.4 m,
     * which fits on the floor. */
    plan.metre = fmax(size.y / PERSON_HEIGHT, hypot(size.x, size.z) / (is_full ? 1.6 : 3.4));
    tl_vec3 foot = {plan.centre.x, extent.min.y - 1e-3 * plan.metre, plan.centre.z};
    plan.to_world = tl_compose(foot, tl_identity(), plan.metre);
    if (is_full) {
        plan.centre = tl_transform_point(&plan.to_world, (tl_vec3){-0.08, 0.8, 0.04});
        plan.radius = plan.view_radius = 1.5 * plan.metre;
    }
    return plan;
}

double tl_model_fit_camera(const tl_params *params) {
    double distance = 1.04 * lay_out(params).view_radius / sin(FIELD_OF_VIEW / 2);
    /* Round to three significant digits, or to a whole number if the distance is large, to keep a
     * shared link short. */
    double digits = 2 - floor(log10(distance));
    return digits > 0 ? round(distance * pow(10, digits)) / pow(10, digits) : round(distance);
}

static tl_camera camera_at(const tl_params *params, const layout *plan, double time) {
    const double *given = tl_get(params, "camera")->numbers;
    const double orbit[] = {given[0] + tl_mod(tl_number(params, "orbit") * time, 360), given[1],
                            given[2] > 0 ? given[2] : tl_model_fit_camera(params)};
    tl_camera camera = {plan->centre, tl_identity(), FIELD_OF_VIEW, .near = orbit[2] / 50,
                        .far = 2 * orbit[2] + 100 * plan->metre};
    tl_camera_orbit(&camera, orbit);
    return camera;
}

static void add_light(const tl_params *params, const layout *plan, tl_pbr_frame *pbr) {
    double azimuth = tl_number(params, "light-azimuth") * TL_DEGREE;
    double elevation = tl_number(params, "light-elevation") * TL_DEGREE;
    bool has_panorama = !tl_get(params, "environment")->is_none;
    pbr->sky = (tl_environment){
        .kind = (tl_sky_kind)tl_choice(params, "sky"),
        .panorama = has_panorama ? &panorama : NULL,
        .turn = has_panorama ? tl_number(params, "environment-turn") * TL_DEGREE : TL_PI - azimuth,
        .sun_elevation = elevation,
        .ground = tl_column(&plan->to_world, 3).y - TL_SET_FLOOR_HEIGHT * plan->metre,
        .strength = tl_number(params, "sky-strength"),
        .is_hidden = !tl_is_on(params, "backdrop"),
    };
    tl_light *lamp = &pbr->lights[0];
    *lamp = (tl_light){
        .is_point = tl_has(params, "light", "point"),
        .place = {sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)},
        .colour = tl_times((tl_vec3){1, 0.97, 0.93}, tl_number(params, "light-strength")),
        .radius = tl_number(params, "light-size") * TL_DEGREE / 2,
    };
    if (lamp->is_point) {
        double distance = tl_number(params, "light-distance") * plan->radius;
        lamp->place = tl_add(plan->centre, tl_times(lamp->place, distance));
        lamp->colour = tl_times(lamp->colour, distance * distance);
        lamp->radius *= distance;
    }
    if (tl_has(params, "light", "auto") && (has_panorama || pbr->sky.kind == TL_WHITE_SKY)) {
        /* The sky gives all the light. A wide, black light overhead exists only to cast a soft
         * shadow on the floor. */
        *lamp = (tl_light){.place = {0, 1, 0}, .radius = 1};
        pbr->sky_shadow = 0.7;
    }
    pbr->light_count = !tl_has(params, "light", "none");
    pbr->has_shadows = tl_is_on(params, "shadows");
}

static tl_lens lens_of(const tl_params *params, const tl_camera *camera) {
    double distance = tl_length(tl_sub(camera->target, tl_camera_eye(camera)));
    double aperture = tl_number(params, "aperture") / 100 * distance;
    return (tl_lens){
        .exposure = exp2(tl_number(params, "exposure")),
        .tone_mapping = (tl_tone_mapping)tl_choice(params, "tone-mapping"),
        .bloom = tl_is_on(params, "bloom") ? tl_number(params, "bloom-strength") : 0,
        .aperture = tl_is_on(params, "depth-of-field") ? aperture : 0,
        .focus = tl_number(params, "focus") * distance,
        .blurs_motion = tl_is_on(params, "motion-blur"),
        .is_antialiased = tl_is_on(params, "antialiasing"),
        .avoids_floats = !tl_is_on(params, "float-targets"),
    };
}

void tl_model_add_lighting(const tl_params *params, tl_frame *frame) {
    tl_model_data *model_data = params->data;
    layout plan = lay_out(params);
    set_kind kind = set_of(params);
    int floor_nodes = kind == FLOOR ? TL_SET_FLOOR_NODES : 0;
    model_data->instances[1] = (tl_model_instance){
        .pose = &model_data->set.pose,
        .world = plan.to_world,
        .world_before = plan.to_world,
        .shown_nodes = kind == FULL ? model_data->set.model.node_count : floor_nodes,
        .first_caster = TL_SET_FLOOR_NODES,
    };
    frame->camera = camera_at(params, &plan, frame->time);
    model_data->pbr = (tl_pbr_frame){
        .instances = model_data->instances,
        .instance_count = TL_COUNT(model_data->instances),
        .centre = plan.centre,
        .radius = 1.5 * plan.radius,
        .mirrors = {tl_mul(plan.to_world, model_data->set.mirror)},
        .mirror_count = kind == FULL,
        .lens = lens_of(params, &frame->camera),
        .camera_before = camera_at(params, &plan, frame->time - tl_number(params, "shutter")).pose,
        .stage = (tl_stage)tl_choice(params, "stage"),
    };
    add_light(params, &plan, &model_data->pbr);
    frame->pbr = &model_data->pbr;
}
