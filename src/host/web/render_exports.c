/* The wasm exports for the renderer. JavaScript creates the WebGL context, and fetches and decodes
 * the assets. */
#include "host/web/exports.h"

#include "formats/picture.h"
#include "render/assets.h"
#include "render/gl/shader_edits.h"
#include "scenes/paper.h"
#include "view/view.h"

tl_renderer *tl_web_renderer;

/* JavaScript calls this for each new WebGL context. */
TL_EXPORT bool tl_web_start_renderer(void) {
    tl_web_renderer = tl_renderer_create();
    return tl_web_renderer || tl_fail(&tl_web_error, "out of memory.");
}

TL_EXPORT void tl_web_stop_renderer(void) {
    tl_renderer_destroy(tl_web_renderer);
    tl_web_renderer = NULL;
}

TL_EXPORT const tl_render_stats *tl_web_draw(tl_view *view, double wall, int width, int height,
                                             double pixel_ratio, float covered_width,
                                             float covered_height, bool may_defer_work,
                                             const char *const *translations, bool prefers_light,
                                             tl_backdrop_mode backdrop, bool is_on_paper) {
    static tl_render_stats stats;
    view->screen =
        (tl_screen){(double)width / height, prefers_light, .height = height / pixel_ratio,
                    .covered = {covered_width, covered_height}};
    tl_view_quick_picture(view, wall);
    if (is_on_paper)
        tl_put_on_paper(&view->frame);
    tl_target target = {
        width,          height,       pixel_ratio, view, {covered_width, covered_height},
        may_defer_work, translations, backdrop};
    return tl_render(tl_web_renderer, &view->frame, target, &stats, &tl_web_error) ? &stats : NULL;
}

TL_EXPORT void tl_web_compile_ahead(tl_view *view, double wall, int width, int height) {
    tl_compile_ahead(tl_web_renderer, tl_view_quick_picture(view, wall),
                     (tl_target){width, height, 1, view});
}

TL_EXPORT tl_upload *tl_web_picture_begin(const tl_asset *asset, const tl_view *view, int width,
                                          int height) {
    tl_fail(&tl_web_error, "out of memory.");
    return tl_picture_begin(tl_web_renderer, asset, view, width, height);
}

/* Returns the picture's format, or 0 if the picture is refused. */
TL_EXPORT tl_picture_format tl_web_check_picture(const uint8_t *bytes, size_t size) {
    return tl_check_picture(bytes, size, &tl_web_error) ? tl_picture_format_of(bytes, size)
                                                        : TL_OTHER_FORMAT;
}

TL_EXPORT void tl_web_picture_end(tl_upload *upload) {
    tl_picture_end(tl_web_renderer, upload);
}

TL_EXPORT bool tl_web_upload_file(const tl_asset *asset, const uint8_t *bytes, size_t size) {
    return tl_upload_file(tl_web_renderer, asset, bytes, size, &tl_web_error);
}

TL_EXPORT void tl_web_release_assets(const tl_view *view) {
    if (tl_web_renderer)
        tl_release_assets(tl_web_renderer, view);
}

/* The remaining exports serve the shader lab, and web/ui/shaders/programs.js calls them. */

TL_EXPORT tl_edits *tl_web_edits_create(const tl_shader_file *files) {
    tl_fail(&tl_web_error, "out of memory.");
    return tl_edits_create(tl_web_renderer, files);
}

TL_EXPORT bool tl_web_edits_try(tl_edits *edits, const tl_shader_file *files) {
    return tl_edits_try(edits, files, &tl_web_error);
}

TL_EXPORT int tl_web_edits_end_frame(tl_edits *edits) {
    return tl_edits_end_frame(edits, &tl_web_error);
}

TL_EXPORT const char *tl_web_edits_list(const tl_edits *edits) {
    tl_edits_list(edits, tl_web_begin_text());
    return tl_web_end_text();
}
