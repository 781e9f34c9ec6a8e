/* Declarations shared by the files of the scene `earth`. The Earth has radius 1 and lies at the
 * origin, and the Sun lies toward +Z. */
#pragma once

#include "scenes/earth/maps.h"
#include "scenes/place.h"
#include "sim/sun_model.h"

#define TL_EARTH_RADIUS_KM 6370.0
#define TL_EARTH_FIELD_OF_VIEW (36 * TL_DEGREE)
#define TL_NEAREST_EYE 1.05
#define TL_FARTHEST_EYE 200

/* Lines and marks on the ground are drawn at this radius, to avoid z-fighting with the globe. */
#define TL_JUST_ABOVE_GROUND 1.001

typedef struct {
    const tl_sun_model *model;
    tl_lat_lon subsolar;          /* The subsolar point according to `model`. */
    tl_lat_lon precise, textbook; /* The subsolar point according to each model. */
    /* The rotations to the world from the frames of sim/globe.h that have these names. */
    tl_mat4 earth, equator, ecliptic, j2000;
    double sun_distance_au;
} tl_earth_pose;

/* pose.c */
const tl_sun_model *tl_earth_model(const tl_params *params);
tl_earth_pose tl_earth_pose_at(const tl_params *params, double time);
tl_vec3 tl_earth_point(const tl_earth_pose *pose, tl_lat_lon place);
double tl_textbook_error_km(const tl_earth_pose *pose);

/* camera.c */
void tl_earth_place_camera(const tl_params *params, const tl_earth_pose *pose, tl_camera *camera);
/* Places the camera and the lights, and sets the Sun's read-outs. */
tl_earth_pose tl_earth_begin_frame(const tl_params *params, tl_frame *frame);
/* Returns the light of a solar eclipse, or NULL if the frame shows none. */
const tl_sunlight *tl_earth_eclipse(const tl_frame *frame);

/* bodies.c */
void tl_earth_add_bodies(const tl_params *params, const tl_earth_pose *pose, tl_frame *frame);

/* aids.c */
void tl_earth_add_aids(const tl_params *params, const tl_earth_pose *pose, tl_frame *frame);

/* observer.c */
void tl_earth_add_observer(const tl_params *params, const tl_earth_pose *pose, tl_frame *frame);
void tl_earth_show_observer(const tl_params *params, double time, tl_changes *changes);
void tl_earth_pick_observer(const tl_frame *frame, tl_ray ray, const tl_params *params,
                            tl_changes *changes);
void tl_earth_plot_altitude(const tl_params *params, double time, tl_curve *curve);
void tl_earth_plot_day_length(const tl_params *params, double time, tl_curve *curve);
