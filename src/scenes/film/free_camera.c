/* The film's free camera. It leaves the path without a jump, and then orbits, pans and zooms. */
#include "scenes/film/editing.h"

#include "base/angle.h"

/* A drag of half the picture's shorter side turns the camera by this angle. */
#define DRAG_RADIANS (60 * TL_DEGREE)
#define NEAREST 0.01 /* the least distance from the target, in metres */
#define FARTHEST 1e5

tl_camera_key tl_film_view_key(const tl_params *params, double time) {
    tl_camera_key key = tl_camera_path_at(tl_film_path(params), time);
    if (!tl_has(params, "view", "free"))
        return key;
    const double *orbit = tl_get(params, "camera")->numbers;
    key.target = tl_film_camera(params, time).target;
    key.yaw += tl_wrap_angle(orbit[0] * TL_DEGREE - key.yaw);
    key.pitch = -orbit[1] * TL_DEGREE;
    key.distance = orbit[2];
    return key;
}

/* Converts a key to an equivalent orbit camera. A key may have a negative distance, or a pitch
 * beyond ±90°, but an orbit camera may not. */
static tl_camera_key as_orbit(tl_camera_key key) {
    if (key.distance < NEAREST) {
        double distance = fmax(-key.distance, 1);
        key.distance -= distance;
        key.target = tl_camera_key_eye(key);
        key.distance = distance;
    }
    key.pitch = tl_wrap_angle(key.pitch);
    if (fabs(key.pitch) > TL_PI / 2 + 1e-3) {
        key.pitch = tl_wrap_angle(TL_PI - key.pitch);
        key.yaw += TL_PI;
    }
    return key;
}

static void place(tl_camera_key orbit, bool with_target, tl_changes *changes) {
    const double camera[] = {tl_wrap_degrees(orbit.yaw / TL_DEGREE),
                             tl_clamp(-orbit.pitch / TL_DEGREE, -90, 90), orbit.distance};
    const double target[] = {orbit.target.x, orbit.target.y, orbit.target.z};
    tl_change_rounded(changes, "camera", camera, 3, 1e4);
    if (with_target)
        tl_change_rounded(changes, "target", target, 3, 1e4);
}

void tl_film_free_camera(tl_camera_key key, tl_changes *changes) {
    place(as_orbit(key), true, changes);
}

void tl_film_steer(const tl_params *params, double time, tl_steering move, tl_changes *changes) {
    if (!tl_film_path(params) || (move.x == 0 && move.y == 0 && move.zoom == 1))
        return;
    tl_camera_key at = as_orbit(tl_film_view_key(params, time));
    if (move.pans) {
        tl_mat4 pose = tl_film_camera(params, time).pose;
        double span = at.distance * tan(TL_FILM_FIELD_OF_VIEW / 2);
        tl_vec3 shift = {move.x * span, move.y * span, 0};
        at.target = tl_sub(at.target, tl_transform_direction(&pose, shift));
    } else {
        at.yaw -= move.x * DRAG_RADIANS;
        at.pitch += move.y * DRAG_RADIANS;
    }
    at.distance = tl_clamp(at.distance * move.zoom, NEAREST, fmax(at.distance, FARTHEST));
    /* A free camera without a `target` parameter keeps following the target of the film's
     * camera, until the user pans. */
    bool follows = tl_has(params, "view", "free") && tl_get(params, "target")->is_none;
    place(at, move.pans || !follows, changes);
}
