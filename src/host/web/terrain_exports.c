/* The wasm exports that keep a page responsive while terrain shaders compile and terrain is drawn.
 * web/runtime/terrain/ calls them. */
#include "host/web/exports.h"

#include "render/gl/offscreen.h"
#include "render/terrain/terrain.h"
#include "view/view.h"

#include <stdlib.h>

TL_EXPORT bool tl_web_warm_up(int index) {
    return tl_web_renderer && tl_warm_up_terrain(tl_web_renderer, index);
}

TL_EXPORT bool tl_web_upload_terrain_ahead(tl_view *view, double wall) {
    return tl_web_renderer &&
           tl_upload_terrain_ahead(tl_web_renderer, tl_view_quick_picture(view, wall), view);
}

TL_EXPORT tl_offscreen *tl_web_offscreen_create(void) {
    return calloc(1, sizeof(tl_offscreen));
}

/* After a context is lost, its GL objects are gone, and only the memory remains to be freed. */
TL_EXPORT void tl_web_offscreen_destroy(tl_offscreen *offscreen, bool has_context) {
    if (has_context)
        tl_offscreen_free(offscreen);
    free(offscreen);
}

TL_EXPORT void tl_web_offscreen_show(const tl_offscreen *offscreen, int width, int height) {
    tl_offscreen_show(tl_web_renderer, offscreen, width, height);
}
