/* What keeps a page alive while terrain is prepared and drawn: see web/scenes/mars/. */
#include "host/web/exports.h"

#include "render/gl/offscreen.h"
#include "render/terrain/terrain.h"

#include <stdlib.h>

TL_EXPORT bool tl_web_warm_up(int index) {
    return tl_web_renderer && tl_warm_up_relief(tl_web_renderer, index);
}

TL_EXPORT tl_offstage *tl_web_offstage_create(void) {
    return calloc(1, sizeof(tl_offstage));
}

/* Of a context that was lost, only the memory is left to free. */
TL_EXPORT void tl_web_offstage_destroy(tl_offstage *stage, bool has_context) {
    if (has_context)
        tl_offstage_free(stage);
    free(stage);
}

TL_EXPORT void tl_web_offstage_begin(tl_offstage *stage, int width, int height) {
    tl_offstage_begin(stage, width, height);
}

TL_EXPORT void tl_web_offstage_end(const tl_offstage *stage) {
    tl_offstage_end(stage);
}

TL_EXPORT void tl_web_offstage_show(const tl_offstage *stage, int width, int height) {
    tl_offstage_show(tl_web_renderer, stage, width, height);
}
