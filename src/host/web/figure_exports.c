/* The wasm exports that web/scenes/figure/ uses. */
#include "host/web/exports.h"

#include "scenes/figure/figure.h"
#include "view/state.h"

#include <stdlib.h>

/* Reads a text without loading it, and returns a JSON object that says what it needs and what is
 * wrong with it. `message` is null if the text is good. */
TL_EXPORT const char *tl_web_figure_check(const tl_view *view, const uint8_t *bytes, size_t size) {
    tl_figure_error error;
    tl_figure_data *data = tl_read_figure_data(view->declared_scene, bytes, size, &error);
    bool uses_ephemeris =
        data ? tl_figure_contents_of(data->figure)->uses_ephemeris : error.needs_ephemeris;
    tl_writer *json = tl_web_begin_text();
    tl_json_open(json, NULL, '{');
    tl_json_string(json, "message", data ? NULL : error.error.message);
    tl_json_number(json, "line", error.line);
    tl_json_number(json, "column", error.column);
    tl_json_number(json, "length", error.length);
    tl_json_literal(json, "usesEphemeris", uses_ephemeris ? "true" : "false");
    tl_json_literal(json, "hasGlsl", data && data->needs.has_glsl ? "true" : "false");
    tl_json_close(json, '}');
    if (data)
        view->scene->reader->free(data);
    return tl_web_end_text();
}

/* Sets whether the built-in shaders replace the loaded figure's own GLSL, and returns whether the
 * figure has any GLSL. */
TL_EXPORT bool tl_web_figure_withhold_glsl(tl_view *view, bool withholds) {
    tl_figure_data *data = view->params.data;
    data->withholds_glsl = withholds;
    return data->needs.has_glsl;
}

/* Returns the parameters that somebody has given a value, as a JSON object. */
TL_EXPORT const char *tl_web_given_params(const tl_view *view) {
    uint64_t given = 0;
    for (int i = 0; i < view->params.count; i++)
        given |= (uint64_t)!view->params.values[i].is_default << i;
    tl_write_params_json(tl_web_begin_text(), NULL, &view->params, given);
    return tl_web_end_text();
}

/* Returns the defaults of all parameters, as a JSON object. */
TL_EXPORT const char *tl_web_default_params(const tl_view *view) {
    tl_params defaults = view->params;
    defaults.values = calloc((size_t)defaults.count, sizeof *defaults.values);
    if (!defaults.values) {
        tl_fail(&tl_web_error, "out of memory.");
        return NULL;
    }
    for (int i = 0; i < defaults.count; i++)
        tl_param_parse(&defaults.table[i], NULL, &defaults.values[i], &tl_web_error);
    tl_write_params_json(tl_web_begin_text(), NULL, &defaults, UINT64_MAX);
    free(defaults.values);
    return tl_web_end_text();
}
