/* Handing assets to the renderer, which keeps them on the GPU.
 *
 * An asset that ships is shared by all views. One that a parameter names belongs to an owner, which
 * is any address that stands for its view. A second upload replaces the first. */
#pragma once

#include "render/renderer.h"

#include <stddef.h>
#include <stdint.h>

typedef struct tl_upload tl_upload;

/* A picture arrives in bands of rows, so that a host can spread the work and never needs the whole
 * of it in this module's memory. It is drawn once it has ended. NULL if out of memory. */
tl_upload *tl_picture_begin(tl_renderer *renderer, const tl_asset *asset, const void *owner,
                            int width, int height);
void tl_picture_rows(tl_upload *upload, int first, int count, const uint8_t *pixels);
/* A host may instead fill the texture itself, which tl_picture_begin leaves bound. For a drape it
 * then gives a sample of the pixels, since a grey drape is tinted and a coloured one is not. */
void tl_picture_look_for_colour(tl_upload *upload, const uint8_t *pixels, int count);
void tl_picture_end(tl_renderer *renderer, tl_upload *upload);

/* An asset that is no picture, as the bytes of its file. */
bool tl_upload_file(tl_renderer *renderer, const tl_asset *asset, const uint8_t *bytes, size_t size,
                    tl_error *error);

/* Frees what belongs to an owner. */
void tl_release_assets(tl_renderer *renderer, const void *owner);

/* The longest side that an asset's picture may have. */
int tl_largest_side(const tl_renderer *renderer, const tl_asset *asset);
