/* The wasm exports that create a view and return its state. Every module has them, including the
 * one with no renderer. */
#include "host/web/exports.h"

#include "view/describe.h"
#include "view/state.h"

TL_EXPORT tl_view *tl_web_create(const char *scene, const tl_setting *settings, int count,
                                 double wall) {
    return tl_view_create_with(&tl_web_place_host, scene, settings, count, wall, &tl_web_error);
}

/* The text of the last result is freed too. It may lie in the middle of the heap, where it would
 * split the free memory and make the next view need more. */
TL_EXPORT void tl_web_destroy(tl_view *view) {
    tl_view_destroy(view);
    tl_web_free_text();
}

TL_EXPORT bool tl_web_set(tl_view *view, const tl_setting *settings, int count, double wall) {
    return tl_view_set(view, settings, count, wall, &tl_web_error);
}

TL_EXPORT bool tl_web_load(tl_view *view, const char *name, const uint8_t *bytes, size_t size,
                           const tl_setting *settings, int count, double wall) {
    return tl_view_load(view, (tl_file){name, bytes, size}, settings, count, wall, &tl_web_error);
}

TL_EXPORT const char *tl_web_state(tl_view *view, double wall) {
    tl_view_frame(view, wall);
    tl_write_state_json(tl_web_begin_text(), view);
    /* Empty the frame, so that the panels do not mistake it for the frame on the screen. During
     * a replay the two frames have different times. */
    tl_frame_begin(&view->frame, view->frame.time, false);
    return tl_web_end_text();
}

/* Returns the assets that the view's frame uses, as a JSON array. */
TL_EXPORT const char *tl_web_assets(tl_view *view, double wall) {
    const tl_asset *assets[TL_MAX_ASSETS];
    int count = tl_frame_assets(tl_view_quick_picture(view, wall), assets);
    tl_writer *json = tl_web_begin_text();
    tl_json_open(json, NULL, '[');
    for (int i = 0; i < count; i++) {
        tl_json_open(json, NULL, '{');
        tl_json_number(json, "address", (double)(uintptr_t)assets[i]);
        tl_json_string(json, "file", assets[i]->file);
        tl_json_string(json, "preview", assets[i]->preview);
        tl_json_string(json, "param", assets[i]->param);
        tl_json_string(json, "linked", assets[i]->linked);
        tl_json_literal(json, "isEssential", assets[i]->is_essential ? "true" : "false");
        tl_json_literal(json, "isDrape", assets[i]->kind == TL_DRAPE ? "true" : "false");
        tl_json_number(json, "channels", tl_asset_channels(assets[i]));
        tl_json_close(json, '}');
    }
    tl_json_close(json, ']');
    return tl_web_end_text();
}

TL_EXPORT const char *tl_web_describe(const tl_view *view) {
    tl_write_description_json(tl_web_begin_text(), view);
    return tl_web_end_text();
}
