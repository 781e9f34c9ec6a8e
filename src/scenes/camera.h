/* A camera that orbits a target. */
#pragma once

#include "base/mat4.h"

#include <stdbool.h>

typedef struct {
    tl_vec3 target;
    tl_mat4 axes;         /* The frame that yaw and pitch are measured in. */
    double field_of_view; /* radians across the picture's shorter side */
    double flat_span;     /* half the shorter side if the camera is orthographic, else 0 */
    bool is_fixed;        /* if true, dragging does not turn the camera */
    double near, far;
    /* Where the line of sight meets the picture, in the units of tl_camera_ray(). Only a frame with
     * `meshes` may move it from the centre. */
    double shift[2];
    /* The radius of the orbited body. Dragging and zooming slow down near its surface. */
    double surface;
    tl_mat4 pose; /* camera to world; the camera looks along its −Z with +Y up */
} tl_camera;

/* Sets the pose from `orbit`, which holds the yaw and pitch in degrees and the distance from the
 * target. */
void tl_camera_orbit(tl_camera *camera, const double orbit[3]);

/* Look-at: sets the pose from an eye, a target and an approximate up direction. */
void tl_camera_look(tl_camera *camera, tl_vec3 eye, tl_vec3 target, tl_vec3 up);

/* Computes the yaw, pitch and distance that would put this camera's eye at the point `eye`. */
void tl_camera_orbit_to(const tl_camera *camera, tl_vec3 eye, double orbit[3]);

tl_vec3 tl_camera_eye(const tl_camera *camera);

typedef struct {
    tl_vec3 origin, direction; /* the direction has length 1 */
} tl_ray;

/* Returns the length in the world that fills half the picture's shorter side, at the distance of
 * `point` from the eye. */
double tl_camera_span(const tl_camera *camera, tl_vec3 point);

/* Returns the ray through a point of the picture. x runs right and y runs up from the picture's
 * centre, and their unit is half the picture's shorter side. */
tl_ray tl_camera_ray(const tl_camera *camera, double x, double y);
