/* What web/scenes/film/ asks about a film, and tells its renderer. */
#include "host/web/exports.h"

#include "render/pbr/models.h"
#include "render/terrain/terrain.h"
#include "scenes/film/film.h"
#include "view/view.h"

/* The share of the terrain model that has been read. */
TL_EXPORT double tl_web_film_progress(const tl_view *view) {
    const tl_clipmap *clipmap = tl_get(&view->params, "terrain")->data;
    return clipmap ? tl_clipmap_progress(clipmap) : 1;
}

/* The GPU cannot tell another land from the one that it has baked. */
TL_EXPORT void tl_web_forget_clipmap(const tl_view *view) {
    if (tl_web_renderer)
        tl_release_terrains(tl_web_renderer, view);
}

TL_EXPORT void tl_web_spare_effort(const tl_view *view, int thrift) {
    tl_set_quality_level(tl_web_renderer, view, (tl_quality_level)thrift);
}

/* Takes at most so many steps. True if the glass has reached the time of the latest frame. */
TL_EXPORT bool tl_web_catch_up(const tl_view *view, int max_steps) {
    return tl_catch_up(&view->params, max_steps);
}
