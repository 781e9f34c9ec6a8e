/* The interface through which a host uploads a frame's models to the GPU. They belong to an owner,
 * as in render/assets.h, and are released with its assets. A host uploads them again whenever the
 * scene's data changes. */
#pragma once

#include "base/error.h"
#include "render/gl/target.h"
#include "scenes/pbr.h"

/* Replaces the owner's meshes, and allocates all the memory that drawing them needs. */
bool tl_upload_models(tl_renderer *renderer, const tl_pbr_frame *pbr, const void *owner,
                      tl_error *error);

/* Takes effect in frames that set `may_lower_quality`. */
void tl_set_quality_level(tl_renderer *renderer, const void *owner, tl_quality_level quality_level);

/* Lists the texture images that the host must then decode. Returns NULL after the last index. */
const tl_model_image *tl_model_picture(const tl_renderer *renderer, const void *owner, int index);

/* Returns the longest side, in pixels, that a decoded image may have. */
int tl_largest_model_picture(const tl_renderer *renderer);

/* `pixels` is RGBA with straight (not premultiplied) alpha. If it is NULL, the texture is left
 * bound, and the host fills it and generates its mipmaps. */
void tl_upload_model_picture(tl_renderer *renderer, const void *owner, int index, int width,
                             int height, const uint8_t *pixels);

/* This pass draws nothing. Its state is the tl_pbr_resources that the PBR pass draws with. */
extern const tl_render_pass tl_pass_models;
