/* The wasm exports that only scene `film` needs. web/scenes/film/ calls them. */
#include "host/web/exports.h"

#include "render/gl/context.h"
#include "render/pbr/models.h"
#include "scenes/film/film.h"
#include "view/view.h"

/* Returns the fraction of the terrain model that has been read, or 1 if none is loaded. */
TL_EXPORT double tl_web_film_progress(const tl_view *view) {
    const tl_clipmap *clipmap = tl_get(&view->params, "terrain")->data;
    return clipmap ? tl_clipmap_progress(clipmap) : 1;
}

/* Releases the uploaded terrain. Call this when the view gets a new terrain, because the
 * renderer cannot detect the change. */
TL_EXPORT void tl_web_forget_clipmap(const tl_view *view) {
    if (tl_web_renderer)
        tl_release_view_resources(tl_web_renderer, view, TL_TERRAIN_RESOURCE);
}

TL_EXPORT void tl_web_set_quality_level(const tl_view *view, int level) {
    tl_set_quality_level(tl_web_renderer, view, (tl_quality_level)level);
}

/* Advances the simulation of the breaking glass by at most `max_steps` steps. Returns true if it
 * has reached the latest frame's time, or if the film has no glass. */
TL_EXPORT bool tl_web_simulate_glass(const tl_view *view, int max_steps) {
    return tl_film_simulate_glass(&view->params, max_steps);
}
