/* For scenes whose file names others. web/runtime/models/file-bundle.js is the other side. */
#include "host/web/exports.h"

#include "view/view.h"

static void list_name(void *json, const char *name) {
    tl_json_string(json, NULL, name);
}

/* The neighbours that a parcel lacks, as a JSON array. */
TL_EXPORT const char *tl_web_wants(const tl_view *view, const uint8_t *bundle, size_t size) {
    tl_writer *json = tl_web_begin_text();
    tl_json_open(json, NULL, '[');
    view->scene->reader->wants(bundle, size, list_name, json);
    tl_json_close(json, ']');
    return tl_web_end_text();
}

TL_EXPORT bool tl_web_has_data(const tl_view *view) {
    return view->params.data;
}
