/* Exports a view's frames as PNG or JPEG files. One GL context serves all frames, and no display is
 * needed. */
#pragma once

#include "host/native/graphics.h"

typedef struct {
    tl_target target; /* The caller sets this member, and leaves the others zero. */
    tl_renderer *renderer;
    uint8_t *pixels;
    const tl_asset *loaded[4 * TL_MAX_ASSETS];
    int loaded_count;
} image_export;

/* Call close_image_export even if opening fails. */
bool open_image_export(image_export *exporter, invocation *call);
void close_image_export(image_export *exporter);

/* Draws the frame at call->wall in full detail, and writes it to a file. A path without a JPEG
 * extension gets a PNG. */
bool export_image(image_export *exporter, const char *path, invocation *call);
