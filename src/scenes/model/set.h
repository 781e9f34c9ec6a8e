/* The set around the model: a floor, a mirror's frame and a row of spheres. It is an ordinary
 * model, in metres, made for a character 1.8 m tall at the origin. */
#pragma once

#include "formats/pose.h"

#define TL_SET_FLOOR_RADIUS 2.3
#define TL_SET_FLOOR_HEIGHT 0.1

enum {
    TL_SET_FLOOR_NODES = 4, /* The floor's nodes come first. */
    TL_SET_MAX_NODES = 32,
    TL_SET_MAX_VERTICES = 3000,
};

typedef struct {
    tl_model model;
    tl_pose pose;
    /* Transforms the square with corners at x, y = ±1 into the mirror's rectangle. */
    tl_mat4 mirror;

    tl_model_node nodes[TL_SET_MAX_NODES];
    tl_mat4 matrices[TL_SET_MAX_NODES];
    tl_model_mesh meshes[TL_SET_MAX_NODES];
    tl_primitive primitives[TL_SET_MAX_NODES];
    tl_model_material materials[TL_SET_MAX_NODES];
    float positions[TL_SET_MAX_VERTICES][3], normals[TL_SET_MAX_VERTICES][3];
    uint32_t indices[6 * TL_SET_MAX_VERTICES];
    int vertex_count, index_count;
    void *pose_memory;
} tl_set;

/* `set` must start as zeros, and must not be moved afterwards. Returns false if out of memory. The
 * caller frees `pose_memory`. */
bool tl_set_build(tl_set *set);
