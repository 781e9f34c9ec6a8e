/* Supplies a view with the patches of a terrain model that the view requests. */
#include "view/survey.h"

#include "scenes/terrain/terrain.h"

#include <limits.h>
#include <string.h>

/* Returns the name of the parameter that holds the terrain model, or NULL if the scene has none. */
static const char *terrain_param(const tl_view *view) {
    if (view->scene->reader && view->scene->reader->is_surveyed)
        return "src";
    for (int i = 0; i < view->params.count; i++)
        if (view->params.table[i].reader && view->params.table[i].reader->is_surveyed)
            return view->params.table[i].name;
    return NULL;
}

static bool is_in_src(const tl_view *view) {
    return view->scene->reader->is_surveyed;
}

static const tl_value *terrain_of(const tl_view *view) {
    return tl_get(&view->params, terrain_param(view));
}

tl_read_request tl_view_read_request(tl_view *view, bool with_detail, double wall) {
    const tl_terrain *terrain = tl_view_shown_frame(view, wall)->terrain;
    if (!terrain)
        return (tl_read_request){TL_NO_READ_REQUEST};
    tl_focus focus = terrain->focus;
    focus.altitude = with_detail ? focus.altitude : INFINITY;
    return tl_clipmap_wants(terrain->clipmap, &focus);
}

bool tl_view_take(tl_view *view, const tl_patch *patch, tl_error *error) {
    tl_clipmap *clipmap = is_in_src(view) ? view->params.data : terrain_of(view)->data;
    return tl_clipmap_take(clipmap, (const uint8_t *)patch, patch->size, error);
}

static bool blame_file(const tl_view *view, tl_error *error) {
    const tl_value *src = terrain_of(view);
    return !src->is_none &&
           (tl_fail_in(error, tl_quote(src->text).text) || tl_fail_in(error, terrain_param(view)));
}

bool tl_view_run_read_requests(tl_view *view, tl_survey *survey, tl_files files, bool with_detail,
                               int limit, double wall, tl_error *error) {
    for (; limit > 0; limit--) {
        tl_read_request request = tl_view_read_request(view, with_detail, wall);
        if (request.kind == TL_NO_READ_REQUEST)
            break;
        if (!tl_survey_start(survey, request, error) || !tl_survey_finish(survey, files, error) ||
            !tl_view_take(view, survey->reading.patch, error))
            return blame_file(view, error);
    }
    return true;
}

bool tl_view_survey(tl_view *view, tl_survey *survey, tl_files files, tl_height_decoder *decode,
                    double wall, tl_error *error) {
    const tl_value *src = terrain_of(view);
    const char *slash = strrchr(src->text, '/');
    *survey = tl_survey_open(slash ? slash + 1 : src->text, TL_HEIGHTS, decode);
    if (src->is_none
            ? !tl_survey_generate(survey, (uint32_t)tl_number(&view->params, "seed"), error)
            : !tl_survey_finish(survey, files, error))
        return blame_file(view, error);
    const tl_patch *first = survey->reading.patch;
    tl_file file = {src->text, (const uint8_t *)first, first->size};
    return (is_in_src(view) ? tl_view_load(view, file, NULL, 0, wall, error)
                            : tl_view_attach(view, terrain_param(view), file, error)) &&
           tl_view_run_read_requests(view, survey, files, false, INT_MAX, wall, error);
}
