#include "host/native/image_export.h"

#include "base/scan.h"
#include "host/native/headless.h"

#include <errno.h>
#include <limits.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Notes a frame's assets, and says whether any is new. */
static bool note_assets(darkroom *room, const tl_frame *frame) {
    const tl_asset *assets[TL_MOST_ASSETS];
    int count = tl_frame_assets(frame, assets);
    bool any_is_new = false;
    for (int i = 0; i < count; i++) {
        int found = 0;
        while (found < room->loaded_count && room->loaded[found] != assets[i])
            found++;
        any_is_new = any_is_new || found == room->loaded_count;
        if (found == room->loaded_count && found < TL_COUNT(room->loaded))
            room->loaded[room->loaded_count++] = assets[i];
    }
    return any_is_new;
}

bool open_darkroom(darkroom *room, invocation *call) {
    if (!headless_open(&call->error))
        return false;
    room->renderer = start_renderer(call);
    note_assets(room, &call->view->frame);
    room->pixels = malloc((size_t)4 * (size_t)room->target.width * (size_t)room->target.height);
    return room->renderer && (room->pixels || tl_fail(&call->error, "out of memory."));
}

void close_darkroom(darkroom *room) {
    free(room->pixels);
    tl_renderer_destroy(room->renderer);
    headless_close();
}

static bool draw(darkroom *room, invocation *call) {
    if (!sharpen(call, INT_MAX, call->wall))
        return false;
    const tl_frame *frame = tl_view_picture(call->view, call->wall);
    if (note_assets(room, frame) && !load_assets(room->renderer, frame, call))
        return false;
    tl_render_stats stats;
    headless_begin(room->target.width, room->target.height);
    return tl_render(room->renderer, frame, room->target, &stats, &call->error) &&
           headless_read(room->target.width, room->target.height, room->pixels, &call->error);
}

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool names_jpeg(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && (tl_is_word(suffix, ".jpg") || tl_is_word(suffix, ".jpeg"));
}

static bool encode(FILE *file, bool as_jpeg, tl_target size, const uint8_t *pixels) {
    const int quality = 80;
    stbi_flip_vertically_on_write(true); /* GL's rows run from the bottom */
    if (as_jpeg)
        return stbi_write_jpg_to_func(write_bytes, file, size.width, size.height, 4, pixels,
                                      quality);
    return stbi_write_png_to_func(write_bytes, file, size.width, size.height, 4, pixels, 0);
}

static bool save(const char *path, tl_target size, const uint8_t *pixels, tl_error *error) {
    FILE *file = fopen(path, "wb");
    bool written = file && encode(file, names_jpeg(path), size, pixels) && !ferror(file);
    written = file && fclose(file) == 0 && written;
    return written ||
           tl_fail(error, "out: cannot write %s: %s.", tl_quote(path).text, strerror(errno));
}

bool develop(darkroom *room, const char *path, invocation *call) {
    return draw(room, call) && save(path, room->target, room->pixels, &call->error);
}
