/* Starts a renderer and uploads textures and models, for both the window and the image export. */
#pragma once

#include "formats/image.h"
#include "formats/model.h"
#include "host/native/command.h"
#include "render/renderer.h"

/* Parses WIDTHxHEIGHT. NULL means 1280x720. */
bool parse_size(const char *text, int *width, int *height, tl_error *error);

/* Creates a renderer on the current GL context, and uploads every asset of the view's frame at full
 * detail. Returns NULL on failure. */
tl_renderer *start_renderer(invocation *call);

/* Uploads a frame's assets. It may be called again after tl_release_assets. */
bool load_assets(tl_renderer *renderer, const tl_frame *frame, invocation *call);

/* If the view has a terrain model, reads the finer levels that the camera's position needs. It
 * stops after `max_requests` read requests, so that a window can draw between them. */
bool refine_terrain(invocation *call, int max_requests, double wall);

/* Returns the `translations` of a tl_target for the view's parameter `lang`. Returns NULL for
 * English, and for a language with no file in web/locales/. The program draws in only one language,
 * so the list is built once and never freed. */
const char *const *label_translations(const tl_view *view);

/* These are like tl_read_image() and tl_read_model_image(), but they also decode WebP. The caller
 * frees image->pixels, even after a failure. */
bool read_picture(const uint8_t *bytes, size_t size, int channels, int largest_side,
                  tl_image *image, tl_error *error);
bool read_model_picture(const tl_model_image *file, int largest_side, tl_image *image,
                        tl_error *error);

/* Applies the EXIF orientation of a photo to the image that was decoded from it. Returns false if
 * out of memory. */
bool turn_upright(const uint8_t *file, size_t size, tl_image *image);
