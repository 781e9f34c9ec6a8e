/* Skeletal animation: the pose of one instance of a model at one time. These functions neither
 * allocate nor change the model, and a pose does not depend on the previous one:
 *
 *     tl_pose pose = tl_pose_in(&model, malloc(tl_pose_size(&model)));
 *     tl_pose_play(&pose, (tl_play){walk, time});
 *     tl_pose_fade(&pose, (tl_play){run, time}, 0.25);
 *     tl_pose_finish(&pose);
 *
 * All results are in model space. The caller applies the instance's own transform. */
#pragma once

#include "formats/model.h"

typedef struct {
    const tl_model *model;

    /* The local transform of each node. tl_pose_play() and tl_pose_fade() set these and the
     * weights, and the caller may adjust both before calling tl_pose_finish(). */
    tl_trs *nodes;
    float *weights; /* morph weights, in the order of tl_model.weights */

    /* tl_pose_finish() computes the following matrices. */
    tl_mat4 *local, *world; /* for each node */
    /* The skinning matrix of each joint, which is its world matrix times its inverse bind matrix. A
     * skinned vertex is transformed only by these matrices, and not by the matrix of its own
     * node. */
    float (*joints)[16];

    /* Work space for tl_pose_fade(). */
    tl_trs *other_nodes;
    float *other_weights;
} tl_pose;

typedef struct {
    int clip; /* the clip's index, or −1 for the rest pose */
    double seconds;
    bool holds; /* if true, the clip stops at its first and last key instead of looping */
} tl_play;

/* Returns the bytes that a pose needs. The size is a multiple of sizeof(double), so many poses can
 * share one allocation. */
size_t tl_pose_size(const tl_model *model);

/* Returns a pose whose arrays point into `memory`. The memory must have tl_pose_size() bytes and be
 * aligned for a double. The caller still owns the memory. */
tl_pose tl_pose_in(const tl_model *model, void *memory);

/* Samples a clip. Anything that the clip does not animate takes its rest value. */
void tl_pose_play(tl_pose *pose, tl_play play);

/* Blends the current pose with a pose from another clip (a cross-fade). A `fraction` of 0 keeps the
 * current pose, and 1 gives the other clip's pose. */
void tl_pose_fade(tl_pose *pose, tl_play play, double fraction);

void tl_pose_finish(tl_pose *pose);

/* Returns a vertex of one of the node's primitives, after morphing and then skinning. A vertex with
 * no skin is transformed by the node's world matrix. */
tl_vec3 tl_posed_vertex(const tl_pose *pose, int node, const tl_primitive *primitive, int vertex);

/* Returns the bounding box of all posed vertices. It visits every vertex, so it costs far more than
 * computing the pose. */
tl_model_bounds tl_posed_bounds(const tl_pose *pose);
