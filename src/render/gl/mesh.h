/* The meshes of the built-in shapes. Each also has its edges and its normals as lists of lines. */
#pragma once

#include "render/gl/line_list.h"
#include "render/gl/vertex_array.h"

typedef struct {
    tl_vertex_array vertices;
    tl_line_list edges, normals;
    GLuint indices; /* 16-bit */
    int index_count;
} tl_mesh;

/* Creates the sphere, the cube and the disc. Returns false if out of memory. */
bool tl_create_basic_meshes(tl_mesh meshes[TL_SHAPE_COUNT]);
/* Creates all the other shapes. Returns false if out of memory. */
bool tl_create_further_meshes(tl_mesh meshes[TL_SHAPE_COUNT]);
void tl_mesh_destroy(tl_mesh *mesh);
