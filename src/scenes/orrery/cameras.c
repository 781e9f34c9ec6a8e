/* The orrery's four cameras, which are the options of the parameter `view`: overview, above,
 * ride and look. All four read the parameter `camera`, so its default value has to suit each of
 * them. */
#include "scenes/orrery/orrery.h"

#include "scenes/place.h"
#include "sim/daylight.h"

#include <string.h>

#define FIELD_OF_VIEW (36 * TL_DEGREE)
#define RIDING_RADII 4.5 /* The camera's distance in body radii, at the default `camera`. */

/* Chooses a node other than `avoided`. The candidates, in order of preference, are the node that
 * the parameter `param` names, the node named `usual`, the Earth, the last node and the first
 * node. */
static const tl_node *node_for(const tl_params *params, const char *param, const char *usual,
                               const tl_node *avoided, const tl_frame *frame) {
    const tl_node *choices[] = {tl_find_node(frame, tl_get(params, param)->text),
                                tl_find_node(frame, usual), tl_find_node(frame, "earth"),
                                &frame->nodes[frame->count.nodes - 1]};
    for (int i = 0; i < TL_COUNT(choices); i++)
        if (choices[i] && choices[i] != avoided)
            return choices[i];
    return frame->nodes;
}

static double size_of(const tl_frame *frame, const tl_node *node, double reach) {
    double radius = tl_node_radius(frame, node);
    return radius > 0 ? radius : reach / 4;
}

static tl_mat4 riding_axes(const tl_params *params, const tl_node *body) {
    tl_vec3 position = tl_column(&body->world, 3);
    if (tl_has(params, "frame", "sun") && hypot(position.x, position.z) > 0)
        return tl_rotation_y(atan2(-position.x, -position.z));
    if (!tl_has(params, "frame", "body"))
        return tl_identity();
    tl_vec3 y = tl_normalize(tl_column(&body->world, 1));
    tl_vec3 z = tl_normalize(tl_cross(tl_column(&body->world, 0), y));
    return tl_basis(tl_cross(y, z), y, z);
}

static void ride(const tl_params *params, const tl_node *body, double radius, double orbit[3],
                 tl_camera *camera) {
    double per_unit = radius * RIDING_RADII / TL_ORRERY_DISTANCE;
    camera->target = tl_column(&body->world, 3);
    camera->axes = riding_axes(params, body);
    camera->surface = 1.1 * radius / per_unit;
    orbit[2] = fmax(orbit[2], camera->surface) * per_unit;
    camera->near = (orbit[2] - radius) / 5;
    tl_camera_orbit(camera, orbit);
}

/* Makes every body between the eye and the body that the camera follows almost transparent. */
static void see_through_to(const tl_node *body, double radius, tl_frame *frame) {
    tl_vec3 eye = tl_camera_eye(&frame->camera);
    tl_vec3 sight = tl_sub(frame->camera.target, eye);
    double width = asin(radius / tl_length(sight));
    for (tl_solid *solid = frame->solids; solid < frame->solids + frame->count.solids; solid++) {
        tl_vec3 other = tl_sub(tl_column(&solid->world, 3), eye);
        double other_width = asin(fmin(tl_solid_radius(solid) / tl_length(other), 1));
        if (solid->node != body && solid->material.shading != TL_MATTE &&
            tl_length(other) < tl_length(sight) &&
            tl_angle_between(sight, other) < width + other_width)
            solid->material =
                (tl_material){TL_MATTE, .diffuse = {0.85F, 0.88F, 0.95F, 0.07F}, .glows = true};
    }
}

/* Adds a caption that says where the eye is. Seen from the Earth's centre, a total solar eclipse
 * can look partial, which would confuse a viewer who did not know the viewpoint. */
static void name_viewpoint(const tl_node *body, tl_frame *frame) {
    bool is_earth = strcmp(body->name, "earth") == 0;
    bool is_moon = strcmp(body->name, "moon") == 0;
    tl_mark caption = {.symbol = TL_CAPTION, .colour = TL_ORRERY_TEXT};
    caption.label = is_earth  ? "Seen from the Earth's centre"
                    : is_moon ? "Seen from the Moon's centre"
                              : "Seen from the centre of";
    caption.note = is_earth || is_moon ? NULL : body->name;
    tl_add_mark(frame, &caption);
}

/* The Earth is not drawn in this view, so the caption says when it would hide the target. */
static void name_observer(const tl_orrery_observer *observer, tl_frame *frame) {
    tl_vec3 sight = tl_sub(frame->camera.target, observer->eye);
    bool is_up = TL_PI / 2 - tl_angle_between(observer->zenith, sight) > TL_SUNRISE_ALTITUDE;
    tl_add_caption(frame, "Seen by the observer, with the zenith up", NULL, TL_OBSERVER_COLOUR);
    if (!is_up)
        tl_add_caption(frame, "Below the horizon", NULL, TL_ORRERY_MISTAKE);
}

/* Looks from a body's centre, or from `observer` unless that is NULL, and hides the body. A larger
 * `zoom` gives a wider field of view. */
static void look(const tl_node *body, const tl_orrery_observer *observer, const tl_node *toward,
                 double radius, double zoom, tl_frame *frame) {
    tl_camera *camera = &frame->camera;
    tl_vec3 eye = observer ? observer->eye : tl_column(&body->world, 3);
    tl_vec3 target = tl_column(&toward->world, 3);
    double distance = fmax(tl_length(tl_sub(target, eye)), radius);
    camera->field_of_view = 2 * atan(fmin(zoom * 2.5 * radius / distance, 1.5));
    camera->near = distance / 500;
    camera->is_fixed = true;
    tl_camera_look(camera, eye, target, observer ? observer->zenith : (tl_vec3){0, 1, 0});
    int kept = 0;
    for (int i = 0; i < frame->count.solids; i++)
        if (frame->solids[i].node != body)
            frame->solids[kept++] = frame->solids[i];
    frame->count.solids = kept;
    if (observer)
        name_observer(observer, frame);
    else
        name_viewpoint(body, frame);
}

void tl_orrery_place_camera(const tl_params *params, const tl_orrery_observer *observer,
                            double unit, double reach, tl_frame *frame) {
    double orbit[3];
    memcpy(orbit, tl_get(params, "camera")->numbers, sizeof orbit);
    tl_camera *camera = &frame->camera;
    *camera = (tl_camera){.axes = tl_identity(), .field_of_view = FIELD_OF_VIEW};
    const tl_node *body = node_for(params, "body", "earth", NULL, frame);
    if (tl_has(params, "view", "ride")) {
        /* A node chosen by default may be tiny and hidden among others, so keep the camera further
         * out. */
        bool is_guess = tl_get(params, "body")->is_none && body != tl_find_node(frame, "earth");
        double radius = fmax(size_of(frame, body, reach), is_guess ? reach / 4 : 0);
        ride(params, body, radius, orbit, camera);
        see_through_to(body, radius, frame);
    } else if (tl_has(params, "view", "look")) {
        const tl_node *toward = node_for(params, "toward", "moon", body, frame);
        bool is_on_ground = observer && body == &frame->nodes[TL_EARTH_NODE];
        look(body, is_on_ground ? observer : NULL, toward, size_of(frame, toward, reach),
             orbit[2] / TL_ORRERY_DISTANCE, frame);
    } else {
        bool is_above = tl_has(params, "view", "above");
        /* The view from above sets its distance so that a whole orbit fits across the picture's
         * shorter side. */
        orbit[1] = is_above ? 90 : orbit[1];
        orbit[2] *= is_above ? reach / 10.5 : unit;
        camera->is_fixed = is_above;
        camera->near = orbit[2] / 50;
        tl_camera_orbit(camera, orbit);
    }
    camera->far = 2 * (tl_length(tl_camera_eye(camera)) + reach);
}
