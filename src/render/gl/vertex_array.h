/* A vertex buffer together with the array object that describes it. */
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    GLuint array, buffer;
    int stride, count;
} tl_vertices;

/* Every attribute is made of floats. `sizes` gives their numbers, by location, and ends with 0. */
tl_vertices tl_vertices_create(const int *sizes, bool per_instance);
/* Lets a mesh read these too, one for each instance, at the locations from `first` on. */
void tl_vertices_attach(const tl_vertices *mesh, const tl_vertices *instances, const int *sizes,
                        GLuint first);
void tl_vertices_fill(tl_vertices *vertices, const void *data, int count, GLenum usage);
void tl_vertices_destroy(tl_vertices *vertices);
