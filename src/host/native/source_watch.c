#include "host/native/source_watch.h"

#include "base/scan.h"
#include "host/native/files.h"
#include "host/native/graphics.h"
#include "render/assets.h"
#include "render/mesh/own_shaders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOOK_INTERVAL_S 0.1

static const char *path_of(const tl_view *view) {
    return tl_get(&view->params, "src")->text;
}

/* The 64-bit FNV-1a hash. Texts are compared because modification times are too coarse. */
static uint64_t hash_of(tl_file file) {
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < file.size; i++)
        hash = (hash ^ file.bytes[i]) * 0x100000001B3;
    return hash;
}

source_watch watch_source(const tl_view *view) {
    if (!tl_has_file_tables(view->scene) || !*path_of(view) || strcmp(path_of(view), "-") == 0)
        return (source_watch){0};
    tl_file file = {path_of(view)};
    uint8_t *bytes =
        read_as_utf8(file.name, view->scene->reader->max_bytes, &file.size, &(tl_error){""});
    file.bytes = bytes;
    uint64_t hash = bytes ? hash_of(file) : 0;
    free(bytes);
    return (source_watch){.is_watching = true, .tried = hash, .seen = hash};
}

/* Rewrites `src: "FILE": line 3, column 7: MESSAGE` in the form that editors can jump to. */
static void print_error(const char *path, const tl_error *error) {
    const char *text = error->message;
    if (tl_scan_word(&text, "src: ") && tl_scan_word(&text, tl_quote(path).text))
        tl_scan_word(&text, ": ");
    int line = 0;
    int column = 1;
    const char *rest = text;
    bool has_line = tl_scan_word(&rest, "line ") && tl_scan_digits(&rest, 1, 9, &line);
    if (has_line && tl_scan_word(&rest, ", column "))
        tl_scan_digits(&rest, 1, 9, &column);
    if (has_line && tl_scan_word(&rest, ": "))
        fprintf(stderr, "%s:%d:%d: %s\n", path, line, column, rest);
    else
        fprintf(stderr, "%s: %s\n", path, text);
}

/* Tries a text in a view of its own, so that a mistake in its GLSL leaves the figure as it is. */
static bool is_good(tl_file file, invocation *call) {
    tl_view *trial = tl_view_create(call->view->scene->name, NULL, 0, 0, &call->error);
    bool ok = trial && tl_view_load(trial, file, NULL, 0, 0, &call->error) &&
              tl_check_own_shaders(tl_view_shown_frame(trial, 0), &call->error);
    tl_view_destroy(trial);
    return ok;
}

static bool load(tl_file file, tl_renderer *renderer, invocation *call) {
    if (!is_good(file, call) || !tl_view_load_edit(call->view, file, wall_clock(), &call->error)) {
        print_error(file.name, &call->error);
        return false;
    }
    fprintf(stderr, "Reloaded %s.\n", file.name);
    tl_release_assets(renderer, call->view);
    if (!load_assets(renderer, tl_view_picture(call->view, wall_clock()), call))
        print_error(file.name, &call->error);
    return true;
}

/* An editor may remove or empty the file before it writes the new text. A text is therefore loaded
 * only if it is not empty, and is the same in two successive reads. */
bool reload_source(source_watch *watch, tl_renderer *renderer, double now_s, invocation *call) {
    if (!watch->is_watching || now_s - watch->looked_at_s < LOOK_INTERVAL_S)
        return false;
    watch->looked_at_s = now_s;
    char path[TL_TEXT_SIZE];
    /* The path is copied, because loading frees the parameters' values, which hold it. */
    snprintf(path, sizeof path, "%s", path_of(call->view));
    tl_file file = {path};
    uint8_t *bytes =
        read_as_utf8(path, call->view->scene->reader->max_bytes, &file.size, &(tl_error){""});
    file.bytes = bytes;
    uint64_t hash = bytes && file.size > 0 ? hash_of(file) : watch->tried;
    bool is_new = hash != watch->tried && hash == watch->seen;
    watch->seen = hash;
    watch->tried = is_new ? hash : watch->tried;
    bool has_changed = is_new && load(file, renderer, call);
    watch->has_reported_drawing &= !has_changed;
    free(bytes);
    return has_changed;
}

bool report_drawing(source_watch *watch, const invocation *call) {
    if (watch->is_watching && !watch->has_reported_drawing)
        print_error(path_of(call->view), &call->error);
    watch->has_reported_drawing = true;
    return watch->is_watching;
}
