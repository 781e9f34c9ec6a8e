/* The interface through which a host uploads assets (textures and star catalogues) to the GPU.
 *
 * An asset that ships with the program is shared by all views. An asset that a parameter or a
 * scene's data file names belongs to an "owner", which is any address that identifies its view. A
 * second upload of the same asset replaces the first. */
#pragma once

#include "render/renderer.h"

#include <stddef.h>
#include <stdint.h>

typedef struct tl_upload tl_upload;

/* Starts the upload of a picture, or returns NULL if out of memory. The picture is uploaded in
 * bands of rows, so that a host can spread the work over time and never needs the whole picture in
 * this module's memory. It is drawn only after tl_picture_end. */
tl_upload *tl_picture_begin(tl_renderer *renderer, const tl_asset *asset, const void *owner,
                            int width, int height);
void tl_picture_rows(tl_upload *upload, int first, int count, const uint8_t *pixels);
/* Instead of calling tl_picture_rows, a host may fill the texture that tl_picture_begin leaves
 * bound. For an orthoimage, the host must then pass some of the pixels to this function. The
 * renderer tints only grey orthoimages, so it must know whether the image has colour. */
void tl_picture_look_for_colour(tl_upload *upload, const uint8_t *pixels, int count);
void tl_picture_end(tl_renderer *renderer, tl_upload *upload);

/* Uploads a star catalogue from the bytes of its file. All other assets are pictures. */
bool tl_upload_file(tl_renderer *renderer, const tl_asset *asset, const uint8_t *bytes, size_t size,
                    tl_error *error);

/* Frees an owner's assets, models and terrain. */
void tl_release_assets(tl_renderer *renderer, const void *owner);

/* Returns the longest side, in pixels, that an asset's picture may have. */
int tl_largest_side(const tl_renderer *renderer, const tl_asset *asset);
