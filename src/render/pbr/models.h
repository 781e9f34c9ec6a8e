/* Handing a shot's models to the renderer. They belong to an owner, as in render/assets.h, and go
 * with its assets. A host uploads them whenever the scene's data has changed. */
#pragma once

#include "base/error.h"
#include "render/gl/target.h"
#include "scenes/pbr.h"

/* Uploads the meshes, in place of the owner's earlier ones, and sets aside all that frames need. */
bool tl_upload_models(tl_renderer *renderer, const tl_pbr_frame *pbr, const void *owner,
                      tl_error *error);

/* Takes effect in frames that set `may_lower_quality`. */
void tl_set_quality_level(tl_renderer *renderer, const void *owner, tl_quality_level quality_level);

/* The pictures that the host then has to decode, by index; NULL after the last. */
const tl_model_image *tl_model_picture(const tl_renderer *renderer, const void *owner, int index);

/* The longest side that one may have once it is decoded. */
int tl_largest_model_picture(const tl_renderer *renderer);

/* RGBA, with no alpha multiplied in. With no pixels the texture is left bound, for the host to fill
 * and to make mipmaps of. */
void tl_upload_model_picture(tl_renderer *renderer, const void *owner, int index, int width,
                             int height, const uint8_t *pixels);

/* This pass draws nothing. Its state is the tl_pbr_resources that the PBR pass draws with. */
extern const tl_render_pass tl_pass_models;

/* Returns NULL if the owner has uploaded no models. */
struct tl_gpu_models *tl_find_gpu_models(const tl_renderer *renderer, const void *owner);
