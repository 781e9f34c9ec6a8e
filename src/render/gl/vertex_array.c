#include "render/gl/vertex_array.h"

#include <stdint.h>

static void describe(GLuint array, const tl_vertex_array *source, const int *sizes, GLuint first,
                     bool per_instance) {
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, source->buffer);
    uintptr_t offset = 0;
    for (GLuint i = 0; sizes[i]; i++) {
        glEnableVertexAttribArray(first + i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
        const void *start = (void *)offset;
        glVertexAttribPointer(first + i, sizes[i], GL_FLOAT, GL_FALSE, source->stride, start);
        glVertexAttribDivisor(first + i, per_instance);
        offset += (uintptr_t)sizes[i] * sizeof(float);
    }
}

tl_vertex_array tl_vertex_array_create(const int *sizes, bool per_instance) {
    tl_vertex_array vertices = {0};
    glGenVertexArrays(1, &vertices.array);
    glGenBuffers(1, &vertices.buffer);
    for (int i = 0; sizes[i]; i++)
        vertices.stride += sizes[i] * (int)sizeof(float);
    describe(vertices.array, &vertices, sizes, 0, per_instance);
    return vertices;
}

void tl_vertex_array_attach(const tl_vertex_array *mesh, const tl_vertex_array *instances,
                            const int *sizes, GLuint first) {
    describe(mesh->array, instances, sizes, first, true);
}

void tl_vertex_array_fill(tl_vertex_array *vertices, const void *data, int count, GLenum usage) {
    vertices->count = count;
    glBindBuffer(GL_ARRAY_BUFFER, vertices->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)count * vertices->stride, data, usage);
}

void tl_vertex_array_destroy(tl_vertex_array *vertices) {
    glDeleteVertexArrays(1, &vertices->array);
    glDeleteBuffers(1, &vertices->buffer);
}
