/* The built-in shapes on the GPU: their triangles, and their edges and normals as lines. */
#pragma once

#include "render/gl/line_list.h"
#include "render/gl/vertex_array.h"

typedef struct {
    tl_vertex_array vertices;
    tl_line_list edges, normals;
    GLuint indices; /* of 16 bits */
    int index_count;
} tl_mesh;

/* False if out of memory. */
bool tl_mesh_create(tl_mesh *mesh, tl_shape shape);
void tl_mesh_destroy(tl_mesh *mesh);
