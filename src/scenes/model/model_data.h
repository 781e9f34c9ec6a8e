/* The data of scene `model`: the model that was read, and room to pose it and to describe a shot.
 */
#pragma once

#include "scenes/model/set.h"
#include "scenes/pbr.h"
#include "scenes/scene.h"

/* The clips that make up a pose. */
typedef struct {
    tl_play play, from;
    double share; /* of `play` */
} tl_blend;

typedef struct {
    tl_model model;
    tl_pose pose, pose_before;
    tl_blend blend;         /* of `pose` */
    tl_model_bounds extent; /* over the first clip */
    struct {
        bool is_known;
        tl_blend blend;
        tl_model_bounds bounds;
    } measured;
    const char *missing_picture; /* the first, or NULL */
    tl_writer warnings;
    tl_set set;
    tl_model_instance instances[2];
    tl_pbr_frame pbr;
    void *pose_room;
    uint8_t *picture_room;
} tl_model_data;

/* subject.c. These two take a parcel of formats/file_bundle.h. */
void *tl_model_data_read(const uint8_t *bundle, size_t size, tl_error *error);
void tl_model_data_wants(const uint8_t *bundle, size_t size, tl_want *want, void *host);
void tl_model_data_free(void *data);

/* acting.c */
/* Poses the model, gives the frame its nodes, and describes the first instance. */
void tl_model_animate(const tl_params *params, tl_frame *frame);
void tl_model_add_readouts(const tl_params *params, tl_frame *frame);

/* filming.c */
/* The distance from which the camera sees all. */
double tl_model_fit_camera(const tl_params *params);
/* Describes the camera and the rest of the shot. */
void tl_model_add_lighting(const tl_params *params, tl_frame *frame);
