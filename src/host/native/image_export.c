/* Draws a view's frames offscreen and writes them as PNG or JPEG files. */
#include "host/native/image_export.h"

#include "host/native/headless.h"

#include <errno.h>
#include <limits.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Records a frame's assets, and returns whether any of them has not been seen before. */
static bool note_assets(image_export *exporter, const tl_frame *frame) {
    const tl_asset *assets[TL_MAX_ASSETS];
    int count = tl_frame_assets(frame, assets);
    bool any_is_new = false;
    for (int i = 0; i < count; i++) {
        int found = 0;
        while (found < exporter->loaded_count && exporter->loaded[found] != assets[i])
            found++;
        any_is_new = any_is_new || found == exporter->loaded_count;
        if (found == exporter->loaded_count && found < TL_COUNT(exporter->loaded))
            exporter->loaded[exporter->loaded_count++] = assets[i];
    }
    return any_is_new;
}

bool open_image_export(image_export *exporter, invocation *call) {
    if (!headless_open(&call->error))
        return false;
    exporter->renderer = start_renderer(call);
    note_assets(exporter, &call->view->frame);
    exporter->pixels =
        malloc((size_t)4 * (size_t)exporter->target.width * (size_t)exporter->target.height);
    return exporter->renderer && (exporter->pixels || tl_fail(&call->error, "out of memory."));
}

void close_image_export(image_export *exporter) {
    free(exporter->pixels);
    tl_renderer_destroy(exporter->renderer);
    headless_close();
}

static bool draw(image_export *exporter, invocation *call) {
    if (!refine_terrain(call, INT_MAX, call->wall))
        return false;
    call->view->screen.aspect = (double)exporter->target.width / exporter->target.height;
    call->view->screen.height = exporter->target.height / exporter->target.pixel_ratio;
    const tl_frame *frame = tl_view_picture(call->view, call->wall);
    if (note_assets(exporter, frame) && !load_assets(exporter->renderer, frame, call))
        return false;
    tl_render_stats stats;
    tl_target target = exporter->target;
    headless_begin(target.width, target.height);
    return tl_render(exporter->renderer, frame, target, &stats, &call->error) &&
           headless_read(target.width, target.height, exporter->pixels, &call->error);
}

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool encode(FILE *file, bool as_jpeg, tl_target size, const uint8_t *pixels) {
    const int quality = 80;
    stbi_flip_vertically_on_write(true); /* OpenGL's first row is the bottom one. */
    if (as_jpeg)
        return stbi_write_jpg_to_func(write_bytes, file, size.width, size.height, 4, pixels,
                                      quality);
    return stbi_write_png_to_func(write_bytes, file, size.width, size.height, 4, pixels, 0);
}

static bool save(const char *path, tl_target size, const uint8_t *pixels, tl_error *error) {
    bool as_jpeg = tl_has_extension((tl_file_start){path}, "jpg jpeg");
    FILE *file = fopen(path, "wb");
    bool written = file && encode(file, as_jpeg, size, pixels) && !ferror(file);
    written = file && fclose(file) == 0 && written;
    return written ||
           tl_fail(error, "out: cannot write %s: %s.", tl_quote(path).text, strerror(errno));
}

bool export_image(image_export *exporter, const char *path, invocation *call) {
    return draw(exporter, call) && save(path, exporter->target, exporter->pixels, &call->error);
}
