/* A vertex buffer together with the vertex array object (VAO) that describes its layout. */
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    GLuint array, buffer;
    int stride, count;
} tl_vertex_array;

/* All attributes are floats. `sizes` lists the number of components of each, in order of location,
 * and ends with 0. */
tl_vertex_array tl_vertex_array_create(const int *sizes, bool per_instance);
/* Adds per-instance attributes from another buffer to a mesh, at the locations from `first` on. */
void tl_vertex_array_attach(const tl_vertex_array *mesh, const tl_vertex_array *instances,
                            const int *sizes, GLuint first);
void tl_vertex_array_fill(tl_vertex_array *vertices, const void *data, int count, GLenum usage);
void tl_vertex_array_destroy(tl_vertex_array *vertices);
