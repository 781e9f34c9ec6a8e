/* Turns the simulated glass into a skinned model. Each shard is a prism with a joint of its own. */
#pragma once

#include "formats/film.h"
#include "formats/pose.h"
#include "sim/glass.h"

enum { TL_SHARD_MESHES = TL_FILM_MAX_SHARDS / TL_MODEL_MAX_JOINTS + 1 };

typedef struct {
    tl_glass *glass; /* NULL if nothing breaks */
    int count;
    tl_model model;
    tl_pose now, before;
    double wanted; /* the time since the break that the latest frame asked for */
    tl_glass_pose poses[TL_FILM_MAX_SHARDS];
    char names[TL_FILM_MAX_SHARDS][20];

    tl_model_node nodes[TL_SHARD_MESHES];
    tl_model_mesh meshes[TL_SHARD_MESHES];
    tl_skin skins[TL_SHARD_MESHES];
    tl_primitive primitives[2 * TL_SHARD_MESHES];
    tl_model_material materials[2];
    struct tl_shard_arrays *arrays;
    void *pose_memory;
} tl_shards;

/* `shards` must start as zeros, and must not be moved afterwards. Free it even after a failure. */
bool tl_shards_create(tl_shards *shards, const tl_glass_def *def, tl_error *error);
void tl_shards_free(tl_shards *shards);

/* Computes the shards' poses at a time since the break, and stores them in `shards->poses` and
 * as the joint matrices of `pose`. */
void tl_pose_shards(tl_shards *shards, double time, tl_pose *pose);

tl_mat4 tl_shard_matrix(tl_glass_pose pose);
