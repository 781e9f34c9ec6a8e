/* The scene `figure`: its built-in parameters, its reader, and its two forms. */
#include "scenes/figure/figure.h"

#include "scenes/figure/astronomy.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
/* Until a file is loaded the clock stands still. The file then chooses its type and its speed. */
static const tl_param built_in_params[] = {
    {.name = "time", .label = "Time", .type = TL_NUMBER, .min = -1e15, .max = 1e15, .unit = "s",
     .initial = "0", .needs_data = true,
     .help = TL_PARAM_HELP("Where the clock starts, in seconds; or a date, "
                           "in a figure that calls calendar()")},
    TL_SPEED_PARAM("0"),
    {.name = "src", .label = "Figure", .group = "Your own figure", .type = TL_FILE,
     .options = TL_OPTIONS({"sine", "Sine and cosine", .file = "figure-sine.tell"},
                           {"matrix", "A matrix moves the plane", .file = "figure-matrix.tell"},
                           {"arm", "A robot arm", .file = "figure-arm.tell"},
                           {"ripples", "Interference", .file = "figure-ripples.tell"},
                           {"lighting", "Phong lighting", .file = "figure-lighting.tell"},
                           {"mipmaps", "Mipmaps", .file = "figure-mipmaps.tell"},
                           {"julia", "A Julia set in GLSL", .file = "figure-julia.tell"},
                           {"kepler", "Kepler's second law", .file = "figure-kepler.tell"},
                           {"moon", "The Moon's phases", .file = "figure-moon.tell"}),
     .help = TL_PARAM_HELP("A figure file, whose inputs become further parameters")},
    TL_DRAWING_PARAMS,
    TL_INTERFACE_PARAMS({"inputs", "Inputs"}, {"source", "Edit", "editor"}, {"share", "Share"}),
};

static const char *const asset_files[] = {
    TL_DRAWING_FILES, "figure-sine.tell", "figure-matrix.tell", "figure-arm.tell",
    "figure-ripples.tell", "figure-lighting.tell", "figure-mipmaps.tell", "figure-julia.tell",
    "figure-kepler.tell", "figure-moon.tell", NULL,
};
// clang-format on

_Static_assert(TL_COUNT(built_in_params) + TL_MAX_FIGURE_INPUTS <= TL_MAX_PARAMS,
               "a figure's inputs must fit in the table of parameters");

/* ---- Reading ---- */

/* What differs between the light and the full form of the scene: the reader and the ephemeris. */
typedef struct {
    tl_reader reader; /* This comes first, so a pointer to it also points to the form. */
    tl_figure_ephemeris *ephemeris;
} form;

static bool declare_input(void *context, const tl_figure_input *input, tl_error *error) {
    return tl_tables_add_input(&tl_figure_data_of(context)->tables, input, error);
}

static tl_figure_language language_with(tl_figure_ephemeris *ephemeris) {
    static const tl_figure_command *const commands[] = {TL_DRAWING_COMMANDS, tl_readout_commands,
                                                        tl_table_commands, NULL};
    return (tl_figure_language){commands, &tl_handle_command, declare_input, ephemeris};
}

void tl_write_figure_builtins(tl_writer *json) {
    tl_figure_language language = language_with(NULL);
    tl_figure_describe(&language, json);
}

static void free_data(void *context) {
    tl_figure_data *data = context;
    tl_drawing_free(data->drawing);
    tl_figure_free(data->figure);
    tl_tables_free(&data->tables);
    free(data);
}

static bool finish(tl_figure_data *data, tl_figure_error *error) {
    tl_figure_tables *tables = &data->tables;
    if (!tl_drawing_finish(data->drawing, data->figure, tl_tables_time_span(tables), &data->needs,
                           error))
        return false;
    bool uses_time = tl_figure_contents_of(data->figure)->uses_time || data->needs.glsl_uses_time;
    tl_tables_end(tables, uses_time, data->needs.camera);
    tables->scene.readouts = data->readouts.table;
    tables->scene.readout_count = data->readouts.count;
    tables->scene.capacity = data->needs.capacity;
    tables->scene.inset_capacity = data->needs.inset_capacity;
    return true;
}

tl_figure_data *tl_read_figure_data(const tl_scene *scene, const uint8_t *bytes, size_t size,
                                    tl_figure_error *error) {
    *error = (tl_figure_error){{"out of memory."}};
    tl_figure_data *data = calloc(1, sizeof *data);
    if (!data)
        return NULL;
    data->language = language_with(((const form *)scene->reader)->ephemeris);
    tl_tables_begin(&data->tables, scene);
    data->drawing = tl_drawing_create();
    if (data->drawing)
        data->figure = tl_figure_read(bytes, size, &data->language, data, error);
    if (data->figure && finish(data, error))
        return data;
    free_data(data);
    return NULL;
}

static void *read_for(const tl_scene *scene, const uint8_t *bytes, size_t size, tl_error *error) {
    tl_figure_error mistake;
    tl_figure_data *data = tl_read_figure_data(scene, bytes, size, &mistake);
    *error = mistake.error;
    return data;
}

static tl_file_match recognise(tl_file_start file) {
    if (tl_has_extension(file, "tell"))
        return TL_CERTAIN_MATCH;
    return tl_is_picture(file) ? TL_LINKED_MATCH : TL_NOT_RECOGNISED;
}

static const tl_scene *tables_of(const void *context) {
    const tl_figure_data *data = context;
    return &data->tables.scene;
}

/* ---- The scene's functions ---- */

static void evaluate(const tl_params *params, tl_frame *frame) {
    tl_figure_data *data = params->data;
    tl_drawing_options options = {0};
    if (data) {
        tl_write_inputs(&data->tables, params, data->figure);
        tl_conceal_readouts(&data->readouts, frame, data->figure);
        data->frame = frame;
        options.title = data->title ? data->title->arguments[0].text : NULL;
        options.withholds_glsl = data->withholds_glsl;
    }
    tl_draw_figure(data, params, options, frame);
}

static void drag(const tl_params *params, const tl_handle *handle, double time, tl_vec3 to,
                 tl_changes *changes) {
    (void)time;
    tl_drawing_drag(tl_figure_data_of(params->data)->drawing, handle, to, changes);
}

static void press(const tl_params *params, const char *key, tl_changes *changes) {
    if (params->data)
        tl_drawing_press(tl_figure_data_of(params->data)->drawing, params, key, changes);
}

static void write_node_names(const tl_frame *frame, tl_writer *json) {
    tl_json_open(json, NULL, '[');
    for (int i = 0; frame && i < frame->count.nodes; i++)
        tl_json_string(json, NULL, frame->nodes[i].name);
    tl_json_close(json, ']');
}

/* Writes the format of each input, or null where it has none. */
static void write_formats(const tl_figure *figure, tl_writer *json) {
    const tl_figure_contents *contents = tl_figure_contents_of(figure);
    tl_json_open(json, NULL, '{');
    for (int i = 0; i < contents->input_count; i++)
        tl_json_string(json, contents->inputs[i].param, contents->inputs[i].format);
    tl_json_close(json, '}');
}

/* Reports on the latest frame, so `time` is not used. */
static void report(const tl_params *params, double time, const char *topic, tl_writer *json) {
    (void)time;
    const tl_figure_data *data = params->data;
    if (data && strcmp(topic, "readouts") == 0)
        tl_write_readouts_json(&data->readouts, data->figure, json);
    else if (data && strcmp(topic, "plots") == 0)
        tl_write_plots_json(&data->readouts, data->figure, json);
    else if (data && strcmp(topic, "formats") == 0)
        write_formats(data->figure, json);
    else if (data && strcmp(topic, "nodes") == 0)
        write_node_names(data->frame, json);
    else if (data && strcmp(topic, "title") == 0)
        tl_json_string(json, NULL, *data->tables.title ? data->tables.title : NULL);
    else
        tl_write(json, "null");
}

/* ---- The two forms ---- */

extern const tl_scene tl_light_scene_figure, tl_scene_figure;

static void *read_light(const uint8_t *bytes, size_t size, tl_error *error) {
    return read_for(&tl_light_scene_figure, bytes, size, error);
}

static void *read_full(const uint8_t *bytes, size_t size, tl_error *error) {
    return read_for(&tl_scene_figure, bytes, size, error);
}

#define READER(read)                                                                               \
    {                                                                                              \
        TL_MAX_FIGURE_BYTES, read, free_data, recognise, .default_file = "figure-sine.tell",       \
                                                         .tables = tables_of                       \
    }

static const form light_form = {READER(read_light), NULL};
static const form full_form = {READER(read_full), tl_figure_astronomy};

#define BOTH_FORMS                                                                                 \
    .name = "figure", .title = "Figure", .params = built_in_params,                                \
    .param_count = TL_COUNT(built_in_params), .asset_files = asset_files,                          \
    .cache_size = TL_DRAWING_CACHE_SIZE, .clock = {.is_unused = true}, .evaluate = evaluate,       \
    .drag = drag, .press = press, .report = report

const tl_scene tl_light_scene_figure = {BOTH_FORMS, .reader = &light_form.reader};
const tl_scene tl_scene_figure = {BOTH_FORMS, .reader = &full_form.reader};
