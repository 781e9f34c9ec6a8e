/* The functions of scene `film` that serve the camera editor. All times here are film time. */
#pragma once

#include "scenes/film/film.h"

/* free_camera.c */
/* Returns the current camera as a key of the path. Multiples of 360° are added to the yaw to
 * bring it nearest to the path's yaw. The time scale is copied from the path. */
tl_camera_key tl_film_view_key(const tl_params *params, double time);
/* Switches to the free camera, with the same eye and direction as the key. */
void tl_film_free_camera(tl_camera_key key, tl_changes *changes);
void tl_film_steer(const tl_params *params, double time, tl_steering move, tl_changes *changes);

/* shots.c */
/* A range of key indices from `first` to `last`, inclusive. */
typedef struct {
    int first, last;
} tl_key_range;

/* Whether two keys at these times are so close that the camera jumps between them. */
bool tl_is_cut(double time, double other_time);
bool tl_cuts_after(const tl_camera_path *path, int key);
/* Returns the last key at or before a time, or else the first key. */
int tl_key_at(const tl_camera_path *path, double time);
/* Returns the shot that contains a key. A shot is the keys between two cuts. */
tl_key_range tl_shot_of(const tl_camera_path *path, int key);

/* path_drawing.c */
enum { TL_PATH_CURVE_SEGMENTS = 1200, TL_PATH_MARKED_KEYS = 200 };
#define TL_PATH_SEGMENTS (2 * TL_PATH_CURVE_SEGMENTS + 12)
#define TL_PATH_MARKS (2 * TL_PATH_MARKED_KEYS + 3)
/* Marks closer to the free camera than this, in metres, are not drawn or picked. */
#define TL_PATH_NEAREST_MARK 0.05

/* Returns the index of the key that the parameter `key` selects, or −1 if there is no such key. */
int tl_selected_key(const tl_params *params);
/* Returns the range of keys that are marked in the picture, which are the keys nearest to
 * `time`. The range is empty while the path is hidden. */
tl_key_range tl_marked_keys(const tl_params *params, double time);
void tl_draw_path(const tl_params *params, tl_frame *frame);

/* cutaway.c */
void tl_cut_away(const tl_params *params, tl_frame *frame);

/* path_handles.c */
typedef struct {
    int key; /* −1 for none */
    bool is_eye;
} tl_key_handle;

/* Returns the key's eye or target that a ray from the free camera hits. The selected key has
 * priority. */
tl_key_handle tl_key_along(const tl_params *params, double time, tl_ray ray);
/* Moves either the eye or the target of a key by (dx, dy) in the picture, in units of half the
 * picture's shorter side. The key's other point stays in place. */
tl_camera_key tl_drag_key(const tl_camera *camera, tl_camera_key key, bool is_eye, double dx,
                          double dy);
void tl_film_pick(const tl_frame *frame, tl_ray ray, const tl_params *params, tl_changes *changes);

/* report.c */
void tl_film_report(const tl_params *params, double time, const char *topic, tl_writer *json);
