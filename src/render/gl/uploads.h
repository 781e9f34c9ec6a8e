/* The textures and vertex buffers that hold a frame's assets. Hosts fill them through
 * render/assets.h, and passes look them up here. */
#pragma once

#include "render/gl/context.h"

typedef struct tl_upload {
    struct tl_upload *next;
    const tl_asset *asset;
    const void *owner; /* NULL if all views share the asset */
    bool is_complete;
    GLuint texture;
    int width, height;
    int serial;               /* unique among all uploads, so that caches notice a replacement */
    bool has_colour;          /* whether a terrain's orthoimage has a pixel that is not grey */
    tl_vertex_array vertices; /* used in place of the texture for a star catalogue */
} tl_upload;

/* Creates and binds a texture, with storage for mipmaps unless the format is GL_RGB9_E5. */
GLuint tl_new_texture(GLenum format, int width, int height);

/* Takes the upload at `*link` out of its list, and frees it. */
void tl_delete_upload(tl_upload **link);

/* Returns NULL until the asset has been uploaded completely. */
const tl_upload *tl_find_upload(const tl_draw_context *context, const tl_asset *asset);
/* Binds the asset's texture to a texture unit, or `fallback` if the asset is not uploaded. */
void tl_bind_map(tl_draw_context *context, int unit, const tl_asset *asset, GLuint fallback);
