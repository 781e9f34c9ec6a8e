/* Draws the camera path, its keys and the film camera's frustum for the editor. The current shot is
 * highlighted. */
#include "scenes/film/editing.h"

#include "base/angle.h"

#include <stdio.h>

enum { SEGMENTS_BETWEEN_KEYS = 16 };

#define FRUSTUM_LENGTH 0.25 /* in halves of the picture's shorter side */
#define FRUSTUM_ASPECT (16.0 / 9)

static const tl_colour eye_colour = {1, 0.77F, 0.25F, 1};
static const tl_colour target_colour = {0.35F, 0.85F, 1, 1};
static const tl_colour white = {1, 1, 1, 1};

int tl_selected_key(const tl_params *params) {
    bool is_there =
        !tl_get(params, "key")->is_none && tl_number(params, "key") <= tl_film_path(params)->count;
    return is_there ? (int)tl_number(params, "key") - 1 : -1;
}

tl_key_range tl_marked_keys(const tl_params *params, double time) {
    const tl_camera_path *path = tl_film_path(params);
    if (!path || !tl_has(params, "show", "path") || !tl_has(params, "view", "free"))
        return (tl_key_range){0, -1};
    double last = fmin(fmax(tl_key_at(path, time) + TL_PATH_MARKED_KEYS / 2.0, TL_PATH_MARKED_KEYS),
                       path->count);
    return (tl_key_range){(int)fmax(last - TL_PATH_MARKED_KEYS, 0), (int)last - 1};
}

static tl_colour faded(tl_colour colour, bool is_playing) {
    colour.a = is_playing ? 1 : 0.5F;
    return colour;
}

static void add_piece(tl_frame *frame, const tl_camera_path *path, tl_key_range keys, int steps,
                      bool is_playing) {
    tl_camera_key from = tl_camera_path_key(path, keys.first);
    double start = from.time;
    double span = path->columns[TL_PATH_TIME][keys.last] - start;
    float width = is_playing ? 2.5F : 1.25F;
    for (int step = 1; step <= steps; step++) {
        tl_camera_key to = tl_camera_path_at(path, start + span * step / steps);
        tl_add_segment(frame, from.target, to.target,
                       (tl_pen){faded(target_colour, is_playing), width});
        tl_add_segment(frame, tl_camera_key_eye(from), tl_camera_key_eye(to),
                       (tl_pen){faded(eye_colour, is_playing), width});
        from = to;
    }
}

/* Draws the paths of the eye and the target. If the path has more keys than there are line
 * segments to draw with, a segment spans several keys. No segment crosses a cut. */
static void add_curves(tl_frame *frame, const tl_camera_path *path, tl_key_range shot) {
    int share = TL_PATH_CURVE_SEGMENTS / path->count;
    int steps = (int)tl_clamp(share, 1, SEGMENTS_BETWEEN_KEYS);
    int stride = 1 + path->count / TL_PATH_CURVE_SEGMENTS;
    for (int first = 0; first + 1 < path->count; first += stride) {
        int last = first;
        while (last < first + stride && last + 1 < path->count && !tl_cuts_after(path, last))
            last++;
        if (last > first)
            add_piece(frame, path, (tl_key_range){first, last}, steps,
                      first >= shot.first && last <= shot.last);
    }
}

static void add_mark_unless_near(tl_frame *frame, tl_mark mark) {
    if (tl_length(tl_sub(mark.position, tl_camera_eye(&frame->camera))) > TL_PATH_NEAREST_MARK)
        tl_add_mark(frame, &mark);
}

static void add_key(tl_frame *frame, tl_camera_key key, bool is_playing) {
    float radius = is_playing ? 5 : 3.5F;
    tl_mark target = {key.target, TL_DOT, radius - 1, faded(target_colour, is_playing)};
    tl_mark eye = {tl_camera_key_eye(key), TL_DOT, radius, faded(eye_colour, is_playing)};
    add_mark_unless_near(frame, target);
    add_mark_unless_near(frame, eye);
}

static void add_selection(tl_frame *frame, const tl_camera_path *path, int index) {
    tl_camera_key key = tl_camera_path_key(path, index);
    tl_mark eye = {tl_camera_key_eye(key), TL_RING, 11, eye_colour, "Key"};
    snprintf(eye.value, sizeof eye.value, "%d", index + 1);
    add_mark_unless_near(frame, eye);
    add_mark_unless_near(frame, (tl_mark){key.target, TL_RING, 11, target_colour, "Target"});
    tl_add_segment(frame, eye.position, key.target, (tl_pen){faded(white, false), 1});
}

/* The frustum keeps its size on the screen. A triangle on its top edge shows which way is up. */
static void add_frustum(tl_frame *frame, tl_camera_key key) {
    tl_camera camera = {.target = key.target, .axes = tl_identity()};
    tl_camera_orbit(&camera, (double[]){key.yaw / TL_DEGREE, -key.pitch / TL_DEGREE, key.distance});
    tl_vec3 eye = tl_camera_eye(&camera);
    double length = FRUSTUM_LENGTH * tl_camera_span(&frame->camera, eye);
    double up = length * tan(TL_FILM_FIELD_OF_VIEW / 2);
    double right = up * FRUSTUM_ASPECT;
    const tl_vec3 outline[] = {{right, up, -length},  {right, -up, -length}, {-right, -up, -length},
                               {-right, up, -length}, {right, up, -length},  {0, 1.7 * up, -length},
                               {-right, up, -length}};
    tl_pen pen = {white, 1.5F};
    for (int i = 0; i + 1 < TL_COUNT(outline); i++) {
        tl_vec3 corner = tl_transform_point(&camera.pose, outline[i]);
        tl_add_segment(frame, corner, tl_transform_point(&camera.pose, outline[i + 1]), pen);
        if (i < 4)
            tl_add_segment(frame, eye, corner, pen);
    }
}

void tl_draw_path(const tl_params *params, tl_frame *frame) {
    tl_key_range marked = tl_marked_keys(params, frame->time);
    if (marked.last < 0)
        return;
    const tl_camera_path *path = tl_film_path(params);
    tl_key_range shot = tl_shot_of(path, tl_key_at(path, frame->time));
    tl_cut_away(params, frame);
    add_curves(frame, path, shot);
    add_frustum(frame, tl_camera_path_at(path, frame->time));
    if (tl_selected_key(params) >= 0)
        add_selection(frame, path, tl_selected_key(params));
    for (int i = marked.first; i <= marked.last; i++)
        add_key(frame, tl_camera_path_key(path, i), i >= shot.first && i <= shot.last);
}
