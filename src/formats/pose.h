/* One instance of a model at one moment. Nothing here allocates or changes the model, and a pose
 * does not depend on the one before it:
 *
 *     tl_pose pose = tl_pose_in(&model, malloc(tl_pose_size(&model)));
 *     tl_pose_play(&pose, (tl_play){walk, time});
 *     tl_pose_fade(&pose, (tl_play){run, time}, 0.25);
 *     tl_pose_finish(&pose);
 *
 * All is in the model's own space. Where an instance stands is for the caller to add. */
#pragma once

#include "formats/model.h"

typedef struct {
    const tl_model *model;

    /* From tl_pose_play and tl_pose_fade. The caller may adjust them before tl_pose_finish. */
    tl_trs *nodes;
    float *weights; /* in the order of the model's */

    /* From tl_pose_finish. */
    tl_mat4 *local, *world; /* for each node */
    /* For each of the model's joints, world × inverse bind. A skinned vertex goes through these
     * alone, and not through the matrix of its node. */
    float (*joints)[16];

    /* Room for tl_pose_fade. */
    tl_trs *other_nodes;
    float *other_weights;
} tl_pose;

typedef struct {
    int clip; /* −1 for the rest pose */
    double seconds;
    bool holds; /* stays at its first and last key, where it would loop */
} tl_play;

/* In bytes: a multiple of the size of a double, so that the rooms of many can lie in a row. */
size_t tl_pose_size(const tl_model *model);

/* `room` is aligned as for a double, and stays the caller's. */
tl_pose tl_pose_in(const tl_model *model, void *capacity);

/* What the clip does not move is at rest. */
void tl_pose_play(tl_pose *pose, tl_play play);

/* Goes from the pose as it is, at share 0, to another clip's, at 1. */
void tl_pose_fade(tl_pose *pose, tl_play play, double share);

void tl_pose_finish(tl_pose *pose);

/* A vertex of a primitive of the node's mesh, morphed and then skinned or carried by the node. */
tl_vec3 tl_posed_vertex(const tl_pose *pose, int node, const tl_primitive *primitive, int vertex);

/* Of all posed vertices. It visits each, so it costs far more than the pose did. */
tl_model_bounds tl_posed_bounds(const tl_pose *pose);
