#include "render/gl/uploads.h"

#include <stdlib.h>

GLuint tl_new_texture(GLenum format, int width, int height) {
    GLsizei levels = 1;
    while (format != GL_RGB9_E5 && (width | height) >> levels)
        levels++;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void tl_delete_upload(tl_upload **link) {
    tl_upload *upload = *link;
    *link = upload->next;
    glDeleteTextures(1, &upload->texture);
    tl_vertex_array_destroy(&upload->vertices);
    free(upload);
}

const tl_upload *tl_find_upload(const tl_draw_context *context, const tl_asset *asset) {
    for (const tl_upload *upload = context->renderer->uploads; upload; upload = upload->next)
        if (upload->is_complete && upload->asset == asset &&
            (!upload->owner || upload->owner == context->target.owner))
            return upload;
    return NULL;
}

void tl_bind_map(tl_draw_context *context, int unit, const tl_asset *asset, GLuint fallback) {
    const tl_upload *upload = tl_find_upload(context, asset);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, upload ? upload->texture : fallback);
}
