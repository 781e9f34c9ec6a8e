/* Evaluates a frame of the scene `earth` with its satellites, including the camera that follows
 * a satellite. */
#include "scenes/earth/satellites/satellites.h"

#include "sim/calendar.h"
#include "sim/shadow.h"
#include "sim/sun.h"
#include "sim/teme.h"

static tl_vec3 sun_in_teme(tl_lat_lon subsolar, double distance_au, double time) {
    tl_mat4 to_teme = tl_inverse_rotation(tl_earth_from_teme(time));
    return tl_transform_direction(&to_teme,
                                  tl_times(tl_globe_point(subsolar), distance_au * TL_AU_KM));
}

tl_vec3 tl_sun_in_teme(double time) {
    tl_sun sun = tl_sun_at(time);
    return sun_in_teme(tl_subsolar_point(&sun), sun.distance_au, time);
}

double tl_sunlit_at(tl_vec3 position_km, tl_vec3 sun_km) {
    return tl_sunlit_fraction(tl_sub(sun_km, position_km), tl_times(position_km, -1),
                              TL_WGS84_EQUATOR_KM);
}

bool tl_selection_at(const tl_params *params, double time, tl_selection *selection) {
    *selection = (tl_selection){0};
    selection->elements =
        params->data ? tl_catalogue_layer_selection(params, time, &selection->orbiter) : NULL;
    if (selection->elements) {
        selection->period_s = TL_DAY_S / selection->elements->revolutions_per_day;
        selection->a_km = tl_kepler_size_km(selection->period_s);
        selection->e = selection->elements->eccentricity;
        selection->inclination = selection->elements->inclination_deg * TL_DEGREE;
    } else if (!tl_get(params, "orbit")->is_none) {
        tl_kepler orbit = selection->orbiter.kepler = tl_lab_orbit(params);
        selection->period_s = TL_TURN / tl_kepler_rates_of(&orbit).mean_anomaly;
        selection->a_km = orbit.a_km;
        selection->e = orbit.e;
        selection->inclination = orbit.inclination;
    } else {
        return false;
    }
    selection->status = tl_orbiter_at(&selection->orbiter, time, &selection->motion);
    return true;
}

void tl_space_warn(const tl_satellite_context *space, const char *label, const char *value) {
    tl_add_warning(space->frame->inset.share < 1 ? space->frame : space->map, label, value);
}

/* Returns the satellite's orientation, in which +Y points away from the Earth and −Z points
 * along the motion. */
static tl_mat4 attitude(const tl_satellite_context *space, const tl_motion *motion) {
    tl_vec3 up = tl_normalize(tl_in_world(space, motion->position_km));
    tl_vec3 right = tl_normalize(tl_cross(tl_in_world(space, motion->velocity_km_s), up));
    return tl_basis(right, up, tl_cross(right, up));
}

static void follow(const tl_satellite_context *space, const tl_motion *motion) {
    const double *orbit = tl_get(space->params, "camera")->numbers;
    tl_camera *camera = &space->frame->camera;
    camera->target = tl_in_world(space, motion->position_km);
    camera->axes = attitude(space, motion);
    camera->surface = 0;
    /* A pitch of 0 looks at the Earth's edge, so the Earth is in view from any height. */
    double dip = acos(fmin(1 / tl_length(camera->target), 1)) / TL_DEGREE;
    double pitch = dip + orbit[1] * (1 - copysign(dip, orbit[1]) / 90);
    tl_camera_orbit(camera, (double[]){orbit[0], pitch, orbit[2]});

    /* Keep the eye above the atmosphere. */
    tl_vec3 eye = tl_camera_eye(camera);
    tl_vec3 outward = tl_length(eye) > 0 ? tl_normalize(eye) : (tl_vec3){0, 0, 1};
    double from_centre = fmax(tl_length(eye), TL_NEAREST_EYE);
    camera->pose =
        tl_mul(tl_translation(tl_sub(tl_times(outward, from_centre), eye)), camera->pose);
    camera->near = fmin(from_centre - 1, orbit[2]) / 20;
}

static void add_satellites(const tl_satellite_context *space, const tl_selection *selection) {
    if (selection) {
        tl_vec3 position = tl_in_world(space, selection->motion.position_km);
        tl_add_node(space->frame, "satellite", NULL,
                    tl_compose(position, attitude(space, &selection->motion), 1));
        tl_selection_add(space, selection);
    }
    if (!tl_get(space->params, "orbit")->is_none)
        tl_lab_add(space, selection && !selection->elements && selection->status == TL_ORBIT_OK);
    if (space->params->data)
        tl_catalogue_layer_add(space, selection ? selection->elements : NULL);
    else if (!tl_get(space->params, "satellite")->is_none && tl_get(space->params, "src")->is_none)
        tl_add_warning(space->frame, "Drop a catalogue here to see the satellite", NULL);
}

void tl_satellites_evaluate(const tl_params *params, tl_frame *frame) {
    tl_earth_pose pose = tl_earth_begin_frame(params, frame);
    /* Go from TEME to the world by way of the Earth's frame, so that a satellite is over the right
     * place in both Sun models. */
    tl_mat4 rotation = tl_mul(pose.earth, tl_earth_from_teme(frame->time));
    tl_satellite_context space = {.params = params, .pose = &pose, .frame = frame};
    space.from_teme = tl_mul(rotation, tl_scaling(1 / TL_EARTH_RADIUS_KM));
    space.sun_km = sun_in_teme(pose.precise, pose.sun_distance_au, frame->time);
    tl_selection selection;
    bool has_selection = tl_selection_at(params, frame->time, &selection);
    if (has_selection && selection.status == TL_ORBIT_OK && tl_is_on(params, "follow"))
        follow(&space, &selection.motion);
    space.map = has_selection ? tl_map_begin(&space) : NULL;
    tl_earth_add_bodies(params, &pose, frame);
    add_satellites(&space, has_selection ? &selection : NULL);
    tl_earth_add_observer(params, &pose, frame);
    tl_earth_add_aids(params, &pose, frame);
}

void tl_satellites_pick(const tl_frame *frame, tl_ray ray, const tl_params *params,
                        tl_changes *changes) {
    if (params->data)
        tl_catalogue_layer_pick(frame, ray, params, changes);
    if (changes->count == 0)
        tl_earth_pick_observer(frame, ray, params, changes);
}
