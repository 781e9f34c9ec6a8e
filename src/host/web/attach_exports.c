/* A film's files other than `src`. web/scenes/film/attach.js is the other side. `names` has the
 * parameter's name and the file's. */
#include "host/web/exports.h"

#include "scenes/film/film.h"
#include "view/view.h"

TL_EXPORT bool tl_web_film_has_terrain(const tl_view *view) {
    const tl_production *production = view->params.data;
    return production && production->film->ground.is_terrain;
}

static const tl_reader *reader_of(const tl_view *view, const char *param) {
    return view->params.table[tl_params_index(&view->params, param)].reader;
}

TL_EXPORT size_t tl_web_max_bytes(const tl_view *view, const char *param) {
    return reader_of(view, param)->max_bytes;
}

/* Whether tl_web_attach would take it. */
TL_EXPORT bool tl_web_check_file(const tl_view *view, const tl_setting *names, const uint8_t *bytes,
                                 size_t size) {
    const tl_reader *reader = reader_of(view, names->name);
    void *data = reader->read(bytes, size, &tl_web_error);
    if (!data)
        return tl_fail_in(&tl_web_error, tl_quote(names->value).text) ||
               tl_fail_in(&tl_web_error, names->name);
    reader->free(data);
    return true;
}

TL_EXPORT bool tl_web_attach(tl_view *view, const tl_setting *names, const uint8_t *bytes,
                             size_t size) {
    return tl_view_attach(view, names->name, (tl_file){names->value, bytes, size}, &tl_web_error);
}
