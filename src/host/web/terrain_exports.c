/* What keeps a page alive while terrain is prepared and drawn: see web/scenes/mars/. */
#include "host/web/exports.h"

#include "render/gl/offscreen.h"
#include "render/terrain/terrain.h"

#include <stdlib.h>

TL_EXPORT bool tl_web_warm_up(int index) {
    return tl_web_renderer && tl_warm_up_terrain(tl_web_renderer, index);
}

TL_EXPORT tl_offscreen *tl_web_offscreen_create(void) {
    return calloc(1, sizeof(tl_offscreen));
}

/* Of a context that was lost, only the memory is left to free. */
TL_EXPORT void tl_web_offscreen_destroy(tl_offscreen *stage, bool has_context) {
    if (has_context)
        tl_offscreen_free(stage);
    free(stage);
}

TL_EXPORT void tl_web_offscreen_begin(tl_offscreen *stage, int width, int height) {
    tl_offscreen_begin(stage, width, height);
}

TL_EXPORT void tl_web_offscreen_end(const tl_offscreen *stage) {
    tl_offscreen_end(stage);
}

TL_EXPORT void tl_web_offscreen_show(const tl_offscreen *stage, int width, int height) {
    tl_offscreen_show(tl_web_renderer, stage, width, height);
}
