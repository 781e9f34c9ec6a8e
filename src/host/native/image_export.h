/* Turns a view's frames into PNG or JPEG files, any number of them with one context and no display.
 */
#pragma once

#include "host/native/graphics.h"

typedef struct {
    tl_target target; /* the caller sets this, and leaves the rest zero */
    tl_renderer *renderer;
    uint8_t *pixels;
    const tl_asset *loaded[4 * TL_MAX_ASSETS];
    int loaded_count;
} image_export;

/* Close it after a failure too. */
bool open_image_export(image_export *exporter, invocation *call);
void close_image_export(image_export *exporter);

/* The frame at call->wall, in full detail. */
bool develop(image_export *exporter, const char *path, invocation *call);

/* Whether a picture of this name is written as a JPEG. Any other is a PNG. */
bool names_jpeg(const char *path);
