/* The interface through which a host uploads a frame's models to the GPU. The models belong to
 * an owner, which is an address that identifies a view (see render/assets.h), and
 * tl_release_assets frees them. A host uploads the models again whenever the scene's data
 * changes. */
#pragma once

#include "base/error.h"
#include "render/gl/target.h"
#include "scenes/pbr.h"

/* Replaces the owner's meshes, and allocates all the memory that drawing them needs. */
bool tl_upload_models(tl_renderer *renderer, const tl_pbr_frame *pbr, const void *owner,
                      tl_error *error);

/* Sets the quality level of the owner's uploaded models, until tl_upload_models replaces them. The
 * level applies only to frames that set `may_lower_quality`. */
void tl_set_quality_level(tl_renderer *renderer, const void *owner, tl_quality_level quality_level);

/* Returns one of the models' texture images, or NULL if `index` is past the last image. After
 * tl_upload_models, the host decodes each image and passes it to tl_upload_model_picture. */
const tl_model_image *tl_model_picture(const tl_renderer *renderer, const void *owner, int index);

/* Returns the longest side, in pixels, that a decoded image may have. */
int tl_largest_model_picture(const tl_renderer *renderer);

/* Uploads a decoded image. `pixels` is RGBA with straight (not premultiplied) alpha. If `pixels`
 * is NULL, the new texture is left bound, and the host must fill it and generate its mipmaps. */
void tl_upload_model_picture(tl_renderer *renderer, const void *owner, int index, int width,
                             int height, const uint8_t *pixels);

/* This pass draws nothing. It exists to own the tl_pbr_resources that the PBR pass uses. */
extern const tl_render_pass tl_pass_models;
