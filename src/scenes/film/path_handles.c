/* Picks camera keys in the picture, and moves them by dragging. */
#include "scenes/film/editing.h"

#include "base/angle.h"

#define PICK_RADIUS 0.07 /* in units of half the picture's shorter side */

static tl_vec3 point_of(tl_camera_key key, bool is_eye) {
    return is_eye ? tl_camera_key_eye(key) : key.target;
}

static tl_key_handle nearest_of(const tl_camera_path *path, tl_key_range keys,
                                const tl_camera *camera, tl_ray ray) {
    tl_key_handle found = {.key = -1};
    double min_angle = PICK_RADIUS * tan(camera->field_of_view / 2);
    for (int i = 2 * keys.first; i < 2 * (keys.last + 1); i++) {
        tl_key_handle handle = {i / 2, i % 2 == 0};
        tl_vec3 sight =
            tl_sub(point_of(tl_camera_path_key(path, handle.key), handle.is_eye), ray.origin);
        double angle = tl_angle_between(sight, ray.direction);
        if (angle < min_angle && tl_length(sight) > TL_PATH_NEAREST_MARK) {
            min_angle = angle;
            found = handle;
        }
    }
    return found;
}

tl_key_handle tl_key_along(const tl_params *params, double time, tl_ray ray) {
    tl_key_range marked = tl_marked_keys(params, time);
    if (marked.last < 0)
        return (tl_key_handle){.key = -1};
    const tl_camera_path *path = tl_film_path(params);
    tl_camera camera = tl_film_camera(params, time);
    int selected = tl_selected_key(params);
    tl_key_handle found = {.key = -1};
    if (selected >= 0)
        found = nearest_of(path, (tl_key_range){selected, selected}, &camera, ray);
    return found.key >= 0 ? found : nearest_of(path, marked, &camera, ray);
}

tl_camera_key tl_drag_key(const tl_camera *camera, tl_camera_key key, bool is_eye, double dx,
                          double dy) {
    tl_vec3 eye = tl_camera_key_eye(key);
    double depth =
        tl_dot(tl_sub(tl_camera_eye(camera), point_of(key, is_eye)), tl_column(&camera->pose, 2));
    double span = depth * tan(camera->field_of_view / 2);
    tl_vec3 shift = tl_transform_direction(&camera->pose, (tl_vec3){dx * span, dy * span, 0});
    if (is_eye)
        eye = tl_add(eye, shift);
    else
        key.target = tl_add(key.target, shift);

    double orbit[3];
    tl_camera_orbit_to(&(tl_camera){.target = key.target, .axes = tl_identity()}, eye, orbit);
    key.yaw += tl_wrap_angle(orbit[0] * TL_DEGREE - key.yaw);
    key.pitch = -orbit[1] * TL_DEGREE;
    key.distance = orbit[2];
    return key;
}

/* A click on a key selects the key, and pauses the film at the key's time. */
void tl_film_pick(const tl_frame *frame, tl_ray ray, const tl_params *params, tl_changes *changes) {
    int key = tl_key_along(params, frame->time, ray).key;
    if (key < 0)
        return;
    tl_change(changes, "key", (double[]){key + 1}, 1);
    tl_change_text(changes, "speed", "0");
    tl_change(changes, "time", &tl_film_path(params)->columns[TL_PATH_TIME][key], 1);
}
