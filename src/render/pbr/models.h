/* Handing a shot's models to the renderer. They belong to an owner, as in render/assets.h, and go
 * with its assets. A host uploads them whenever the scene's data has changed. */
#pragma once

#include "render/renderer.h"
#include "scenes/pbr.h"

/* Uploads the meshes, in place of the owner's earlier ones, and sets aside all that frames need. */
bool tl_upload_models(tl_renderer *renderer, const tl_pbr_frame *pbr, const void *owner,
                      tl_error *error);

/* For shots that may: 0 draws all, 1 leaves out depth of field and motion blur, and 2 antialiasing
 * and the softness of shadows too. */
void tl_spare_effort(tl_renderer *renderer, const void *owner, int thrift);

/* The pictures that the host then has to decode, by index; NULL after the last. */
const tl_model_image *tl_model_picture(const tl_renderer *renderer, const void *owner, int index);

/* The longest side that one may have once it is decoded. */
int tl_largest_model_picture(const tl_renderer *renderer);

/* RGBA, with no alpha multiplied in. With no pixels the texture is left bound, for the host to fill
 * and to make mipmaps of. */
void tl_upload_model_picture(tl_renderer *renderer, const void *owner, int index, int width,
                             int height, const uint8_t *pixels);
