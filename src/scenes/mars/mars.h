/* Declarations shared by the files of the scene `mars`. */
#pragma once

#include "scenes/terrain/scale.h"

/* The scene's cache, which holds the structures that its frames point to. */
typedef struct {
    tl_terrain terrain;
    tl_transect lines[TL_MEASUREMENTS];
} tl_mars;

/* mars.c */
/* Returns the terrain with its position and size in the world. The fields for its appearance are
 * not set. */
tl_terrain tl_mars_terrain(const tl_params *params);

/* cameras.c */
tl_camera tl_mars_camera(const tl_params *params, tl_terrain *terrain, double time);
/* Returns the camera distance from which the whole model is visible. A generated landscape repeats
 * without end, so it gets a fixed distance. */
double tl_mars_fit_m(const tl_terrain *terrain, double yaw, double pitch);
/* Returns the time at which a flight stops, a little before the model's edge. Returns infinity for
 * the orbit camera, and for a flight that never gets to an edge. */
double tl_mars_last_s(const tl_params *params);
/* Returns the best yaw for a flight. A longer flight is better, and so is a smaller turn from
 * the present yaw. */
double tl_mars_best_heading(const tl_params *params, const tl_terrain *terrain);
void tl_mars_steer(const tl_params *params, double time, tl_steering move, tl_changes *changes);

/* measure.c */
void tl_mars_measure(const tl_params *params, tl_frame *frame);
void tl_mars_pick(const tl_frame *frame, tl_ray ray, const tl_params *params, tl_changes *changes);
void tl_mars_drag(const tl_params *params, const tl_handle *handle, double time, tl_vec3 to,
                  tl_changes *changes);
void tl_mars_report(const tl_params *params, double time, const char *topic, tl_writer *json);
