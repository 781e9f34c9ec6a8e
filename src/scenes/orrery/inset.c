/* The inset that shows the Moon close up, or the Earth during a solar eclipse. The body lies at
 * the origin of the inset's world, and has radius 1. */
#include "scenes/orrery/orrery.h"

#include "scenes/earth/maps.h"
#include "scenes/place.h"
#include "sim/moon.h"

#define ASPECT 0.86
#define USUAL_DISTANCE 220.0 /* The Moon is about this many of its radii from the Earth. */

/* `half_width` is how many radii the picture shows on either side of the body's centre, if the eye
 * is at USUAL_DISTANCE. The camera is tilted up a little to leave room for the caption. */
static void aim(tl_frame *inset, tl_vec3 eye, tl_vec3 up, double half_width) {
    double distance = tl_length(eye);
    inset->camera = (tl_camera){.field_of_view = 2 * half_width / USUAL_DISTANCE,
                                .near = distance - 2,
                                .far = distance + 2};
    tl_camera_look(&inset->camera, eye, (tl_vec3){0, 0, 0}, up);
    inset->camera.pose = tl_mul(inset->camera.pose, tl_rotation_x(0.18 / distance));
}

static void add_body(tl_frame *inset, const tl_mat4 *world, tl_material material,
                     tl_sunlight light) {
    inset->sunlights[0] = light;
    tl_mat4 turned = tl_compose((tl_vec3){0, 0, 0}, *world, 1 / tl_length(tl_column(world, 0)));
    tl_add_solid(inset, &(tl_solid){TL_SPHERE, turned, material, .sunlight = inset->sunlights});
}

static void add_moon(const tl_orrery *model, const tl_frame *frame, tl_frame *inset) {
    tl_mat4 moon = tl_mul(frame->nodes[TL_MOON_NODE].world, tl_rotation_y(model->moon_turn));
    add_body(inset, &moon, tl_orrery_moon_material, model->on_moon);
}

/* Whether the Moon's penumbra touches the Earth. Its radius there is about twice the Moon's. */
static bool is_in_penumbra(const tl_sunlight *light) {
    double from_axis = tl_length(tl_cross(light->occluder, tl_normalize(light->sun)));
    return light->occluder_radius > 0 && from_axis < 1 + 2 * light->occluder_radius;
}

/* Shows the Moon from the Earth's centre, with north up. During a solar eclipse it shows the Earth
 * from the Moon instead. */
static void look_from_centre(const tl_orrery *model, tl_frame *frame) {
    bool of_earth = is_in_penumbra(&model->on_earth);
    const tl_mat4 *earth = &frame->nodes[TL_EARTH_NODE].world;
    tl_frame *inset = tl_add_inset(frame, ASPECT, of_earth ? 0.1 : 0.052);
    tl_vec3 eye = tl_times(tl_normalize(model->moon_km), (of_earth ? 1 : -1) * USUAL_DISTANCE);
    aim(inset, eye, tl_column(earth, 1), 1.15);
    if (of_earth)
        add_body(inset, earth, tl_earth_material(frame->time), model->on_earth);
    else
        add_moon(model, frame, inset);
    tl_add_caption(inset, of_earth ? "From the Moon" : "From Earth", NULL, TL_ORRERY_TEXT);
}

/* Adds the Sun with its true direction and angular size. It is brought close behind the Moon, so
 * that both fit in the range of the depth buffer. */
static void add_sun_behind_moon(const tl_sunlight *on_moon, tl_frame *inset) {
    tl_vec3 eye = tl_camera_eye(&inset->camera);
    tl_vec3 to_sun = tl_sub(on_moon->sun, eye);
    double shrink = (tl_length(eye) + 10) / tl_length(to_sun);
    tl_mat4 world = tl_compose(tl_add(eye, tl_times(to_sun, shrink)), tl_identity(),
                               shrink * on_moon->sun_radius);
    tl_add_solid(inset, &(tl_solid){TL_SPHERE, world, tl_orrery_sun_material});
    inset->camera.far += 20;
}

/* Returns the half-width of the observer's picture. It grows during a partial eclipse, so that the
 * Sun fits in too. The growth is largest when the discs touch, with their centres 2 radii apart. */
static double half_width_from(tl_vec3 eye, const tl_sunlight *on_moon) {
    double apart = tl_angle_between(tl_times(eye, -1), tl_sub(on_moon->sun, eye)) * USUAL_DISTANCE;
    bool has_sun = on_moon->sun_radius > 0;
    return 1.3 + (has_sun ? fmax(2 - fabs(apart - 2), 0) : 0);
}

/* Shows the Moon at its true angular size, with the zenith up. */
static void look_from_ground(const tl_orrery *model, const tl_orrery_observer *observer,
                             tl_frame *frame) {
    tl_frame *inset = tl_add_inset(frame, ASPECT, 0.075);
    tl_vec3 eye = tl_times(observer->moon_km, -1 / TL_MOON_RADIUS_KM);
    aim(inset, eye, observer->zenith, half_width_from(eye, &model->on_moon));
    if (model->on_earth.occluder_radius > 0)
        add_sun_behind_moon(&model->on_moon, inset);
    add_moon(model, frame, inset);
    if (observer->is_moon_up) {
        tl_add_caption(inset, "From the observer", NULL, TL_OBSERVER_COLOUR);
    } else {
        tl_add_caption(inset, "Below the horizon", NULL, TL_ORRERY_MISTAKE);
        inset->backdrop = (tl_colour){0.1F, 0.13F, 0.08F, 1};
    }
}

void tl_orrery_add_close_view(const tl_orrery *model, const tl_orrery_observer *observer,
                              tl_frame *frame) {
    if (observer)
        look_from_ground(model, observer, frame);
    else
        look_from_centre(model, frame);
}
