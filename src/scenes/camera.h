/* A camera that orbits a target. */
#pragma once

#include "base/mat4.h"

#include <stdbool.h>

typedef struct {
    tl_vec3 target;
    tl_mat4 axes;         /* The frame that yaw and pitch are measured in. */
    double field_of_view; /* radians across the picture's shorter side */
    double flat_span;     /* Half of that side in an orthographic camera, or else 0. */
    bool is_fixed;        /* a drag does not turn it */
    double near, far;
    /* The radius of the orbited body. Dragging and zooming slow down near its surface. */
    double surface;
    tl_mat4 pose; /* camera to world; the camera looks along its −Z with +Y up */
} tl_camera;

/* Sets the pose from yaw and pitch in degrees, and distance. */
void tl_camera_orbit(tl_camera *camera, const double orbit[3]);

/* Look-at: sets the pose from an eye, a target and an approximate up direction. */
void tl_camera_look(tl_camera *camera, tl_vec3 eye, tl_vec3 target, tl_vec3 up);

/* The yaw, pitch and distance that would put this camera's eye at a point. */
void tl_camera_orbit_to(const tl_camera *camera, tl_vec3 eye, double orbit[3]);

tl_vec3 tl_camera_eye(const tl_camera *camera);

typedef struct {
    tl_vec3 origin, direction; /* of length 1 */
} tl_ray;

/* The world length that spans half the picture's shorter side at the distance of a point. */
double tl_camera_span(const tl_camera *camera, tl_vec3 point);

/* The ray through a point of the picture: x right and y up from its centre, in halves
 * of its shorter side. */
tl_ray tl_camera_ray(const tl_camera *camera, double x, double y);
