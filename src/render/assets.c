#include "render/assets.h"

#include "formats/stars.h"
#include "render/gl/uploads.h"

#include <stdlib.h>

enum { LARGEST_DECAL = 1024, LARGEST_DRAPE = 8192 };

/* Frees the owner's other complete uploads of the same asset as `newer`. If `newer` is NULL, frees
 * all of the owner's uploads. */
static void release(tl_renderer *renderer, const void *owner, const tl_upload *newer) {
    for (tl_upload **link = &renderer->uploads; *link;) {
        tl_upload *upload = *link;
        bool is_released =
            upload != newer && upload->owner == owner && (!newer || upload->asset == newer->asset);
        if (is_released && upload->is_complete) {
            tl_delete_upload(link);
            continue;
        }
        /* The host is still filling this upload, so complete() frees it. Until then it is its own
         * owner, because another view may get the address of the old one. */
        if (is_released && !newer)
            upload->owner = upload;
        link = &upload->next;
    }
}

void tl_release_assets(tl_renderer *renderer, const void *owner) {
    release(renderer, owner, NULL);
    tl_release_view_resources(renderer, owner, TL_ANY_RESOURCE);
}

static tl_upload *begin(tl_renderer *renderer, const tl_asset *asset, const void *owner) {
    tl_upload *upload = malloc(sizeof *upload);
    if (upload) {
        *upload = (tl_upload){renderer->uploads, asset,
                              .owner = asset->param || asset->linked ? owner : NULL,
                              .serial = ++renderer->upload_count};
        renderer->uploads = upload;
    }
    return upload;
}

static void complete(tl_renderer *renderer, tl_upload *upload) {
    upload->is_complete = true;
    release(renderer, upload->owner, upload->owner == upload ? NULL : upload);
}

int tl_largest_side(const tl_renderer *renderer, const tl_asset *asset) {
    if (asset->kind == TL_DRAPE && renderer->largest_texture > LARGEST_DRAPE)
        return LARGEST_DRAPE;
    return asset->kind == TL_DECAL || asset->linked ? LARGEST_DECAL : renderer->largest_texture;
}

tl_upload *tl_picture_begin(tl_renderer *renderer, const tl_asset *asset, const void *owner,
                            int width, int height) {
    tl_upload *upload = begin(renderer, asset, owner);
    if (!upload)
        return NULL;
    /* The GPU turns an sRGB texture into linear light before it filters it. */
    GLenum colour_format = asset->kind == TL_COLOUR_MAP ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    colour_format = asset->kind == TL_PANORAMA ? GL_RGB9_E5 : colour_format;
    upload->texture =
        tl_new_texture(tl_asset_channels(asset) == 1 ? GL_R8 : colour_format, width, height);
    upload->width = width;
    upload->height = height;
    bool wraps =
        asset->kind == TL_COLOUR_MAP || asset->kind == TL_GREY_MAP || asset->kind == TL_PANORAMA;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    return upload;
}

/* A pixel counts as grey if its red and blue are within TINT of its green. This allows for a grey
 * JPEG that was saved in colour, whose channels differ slightly. */
void tl_picture_look_for_colour(tl_upload *upload, const uint8_t *pixels, int count) {
    enum { TINT = 10 };
    for (const uint8_t *rgb = pixels; count > 0 && !upload->has_colour; count--, rgb += 4)
        upload->has_colour = abs(rgb[0] - rgb[1]) > TINT || abs(rgb[2] - rgb[1]) > TINT;
}

void tl_picture_rows(tl_upload *upload, int first, int count, const uint8_t *pixels) {
    if (upload->asset->kind == TL_DRAPE)
        tl_picture_look_for_colour(upload, pixels, count * upload->width);
    glBindTexture(GL_TEXTURE_2D, upload->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    bool is_hdr = upload->asset->kind == TL_PANORAMA;
    GLenum format = is_hdr ? GL_RGB : tl_asset_channels(upload->asset) == 1 ? GL_RED : GL_RGBA;
    GLenum type = is_hdr ? GL_UNSIGNED_INT_5_9_9_9_REV : GL_UNSIGNED_BYTE;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, upload->width, count, format, type, pixels);
}

void tl_picture_end(tl_renderer *renderer, tl_upload *upload) {
    glBindTexture(GL_TEXTURE_2D, upload->texture);
    /* GL cannot generate mipmaps in the RGB9_E5 format that a panorama uses. */
    if (upload->asset->kind != TL_PANORAMA)
        glGenerateMipmap(GL_TEXTURE_2D);
    complete(renderer, upload);
}

bool tl_upload_file(tl_renderer *renderer, const tl_asset *asset, const uint8_t *bytes, size_t size,
                    tl_error *error) {
    int count = 0;
    tl_star *stars = tl_read_stars(bytes, size, &count, error);
    if (!stars)
        return false;
    tl_upload *upload = begin(renderer, asset, NULL);
    if (upload) {
        upload->vertices = tl_vertex_array_create((const int[]){3, 1, 1, 0}, false);
        tl_vertex_array_fill(&upload->vertices, stars, count, GL_STATIC_DRAW);
        complete(renderer, upload);
    }
    free(stars);
    return upload || tl_fail(error, "out of memory.");
}
