/* What the camera editor needs of the scene `film`. Times here are film time. */
#pragma once

#include "scenes/film/film.h"

/* steering.c */
/* The camera that the picture is taken with, as a key. Its yaw is the one nearest to the path's,
 * and its time scale is the path's. */
tl_camera_key tl_film_view_key(const tl_params *params, double time);
/* Frees the camera where a key has its eye, and looking the same way. */
void tl_film_free_camera(tl_camera_key key, tl_changes *changes);
void tl_film_steer(const tl_params *params, double time, tl_steering move, tl_changes *changes);

/* shots.c */
/* Keys from `first` to `last`, both included. */
typedef struct {
    int first, last;
} tl_key_range;

/* Whether two keys at these times are so close that the camera jumps between them. */
bool tl_is_cut(double time, double other_time);
bool tl_cuts_after(const tl_camera_path *path, int key);
/* The last key that is not after a time, or else the first. */
int tl_key_at(const tl_camera_path *path, double time);
/* The keys between the cuts on either side of one. */
tl_key_range tl_shot_of(const tl_camera_path *path, int key);

/* path_drawing.c */
enum { TL_PATH_CURVE_SEGMENTS = 1200, TL_PATH_MARKED_KEYS = 200 };
#define TL_PATH_SEGMENTS (2 * TL_PATH_CURVE_SEGMENTS + 12)
#define TL_PATH_MARKS (2 * TL_PATH_MARKED_KEYS + 3)
/* In metres. A point that is at the free camera's own eye has no place in its picture. */
#define TL_PATH_NEAREST_MARK 0.05

/* The index that the parameter `key` stands for; −1 if the path has no such key. */
int tl_selected_key(const tl_params *params);
/* The keys that have marks in the picture: those round a time, or none while no path shows. */
tl_key_range tl_marked_keys(const tl_params *params, double time);
void tl_draw_path(const tl_params *params, tl_frame *frame);

/* cutaway.c */
void tl_cut_away(const tl_params *params, tl_frame *frame);

/* path_handles.c */
typedef struct {
    int key; /* −1 for none */
    bool is_eye;
} tl_key_handle;

/* The eye or target that a ray of the free camera points at. Those of the selected key go first. */
tl_key_handle tl_key_along(const tl_params *params, double time, tl_ray ray);
/* A key with its eye or its target moved by (dx, dy) across the picture, and the other in place. */
tl_camera_key tl_drag_key(const tl_camera *camera, tl_camera_key key, bool is_eye, double dx,
                          double dy);
void tl_film_pick(const tl_frame *frame, tl_ray ray, const tl_params *params, tl_changes *changes);

/* report.c */
void tl_film_report(const tl_params *params, double time, const char *topic, tl_writer *json);
