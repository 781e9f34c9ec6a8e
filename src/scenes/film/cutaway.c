/* A cutaway view for the editor. When the free camera looks at an indoor shot from outside, the
 * near plane clips the walls in between. */
#include "scenes/film/editing.h"

#include "scenes/figures.h"

/* The near plane lies at least this many metres past the point where the line of sight enters the
 * room, so that it clips the whole thickness of the wall. */
#define WALL 0.4
/* The near plane is at least this fraction of the way to the target, so that the opening in the
 * walls is wide. */
#define MIN_SHARE 0.6

/* Transforms a point into a box's own space, in which the box reaches from −1 to 1. */
static tl_vec3 in_box(const tl_film_box *box, tl_vec3 point) {
    tl_mat4 turn = tl_rotation_y(-box->yaw);
    tl_vec3 p = tl_transform_direction(&turn, tl_sub(point, box->centre));
    return (tl_vec3){2 * p.x / box->size.x, 2 * p.y / box->size.y, 2 * p.z / box->size.z};
}

static bool is_inside(tl_vec3 p) {
    return fabs(p.x) <= 1 && fabs(p.y) <= 1 && fabs(p.z) <= 1;
}

/* Returns the fraction of the segment from `from` to `to` that lies outside the range −1 to 1.
 * `to` must be inside the range. */
static double share_outside(double from, double to) {
    return fabs(from) > 1 ? (from - copysign(1, from)) / (from - to) : 0;
}

void tl_cut_away(const tl_params *params, tl_frame *frame) {
    const tl_film_data *film_data = params->data;
    const tl_film_box *room = &film_data->film->room.box;
    if (!room->exists)
        return;
    tl_camera *camera = &frame->camera;
    tl_vec3 film_eye = tl_camera_key_eye(tl_camera_path_at(tl_film_path(params), frame->time));
    tl_vec3 eye = in_box(room, tl_camera_eye(camera));
    tl_vec3 target = in_box(room, camera->target);
    if (is_inside(eye) || !is_inside(target) || !is_inside(in_box(room, film_eye)))
        return;
    double share = fmax(share_outside(eye.x, target.x),
                        fmax(share_outside(eye.y, target.y), share_outside(eye.z, target.z)));
    double distance = tl_length(tl_sub(camera->target, tl_camera_eye(camera)));
    camera->near = fmax(share * distance + WALL, MIN_SHARE * distance);
    tl_add_caption(frame, "Walls cut away", NULL, (tl_colour){1, 1, 1, 1});
}
