/* Scene `model` shows a 3D model, animated and lit. Without a file it shows the project's
 * own character. */
#include "scenes/model/model_data.h"

#include "formats/radiance.h"
#include "scenes/figures.h"
#include "scenes/stages.h"

#include <string.h>

/* The formats that keep the most of a model come first. */
#define MODEL_EXTENSIONS "glb gltf fbx dae obj ply stl"
#define SWITCH(initial_state) .type = TL_SWITCH, .initial = (initial_state)

/* A picture is a panorama only if no model links to it. */
static tl_file_match recognise_panorama(tl_file_start file) {
    if (tl_has_extension(file, "hdr exr") || tl_has_text_at(file, 0, "#?R"))
        return TL_CERTAIN_MATCH;
    return tl_is_picture(file) ? TL_WEAK_MATCH : TL_NOT_RECOGNISED;
}

static const tl_reader panorama_reader = {TL_RADIANCE_MAX_BYTES, .recognise = recognise_panorama};

// clang-format off
static const tl_param params_table[] = {
    TL_STOPWATCH_PARAMS(-1e15),
    {.name = "camera", .label = "Camera", .type = TL_VECTOR, .initial = "20,10,0",
     .may_be_implied = true, .parts = TL_ORBIT_PARTS(0, 1e15),
     .help = TL_PARAM_HELP("Yaw and pitch in degrees, "
                           "and the distance in the file's units; 0 fits the model")},
    {.name = "src", .label = "File", .group = "Model", .type = TL_FILE, .implies = true,
     .help = TL_PARAM_HELP("A glTF, OBJ, Collada, FBX, STL or PLY file with the files that it "
                           "names, or a ZIP of them. Without one, an animated character is shown")},
    {.name = "clip", .label = "Clip", .group = "Model", .type = TL_TEXT, .implies = true,
     .help = TL_PARAM_HELP("The animation that loops, by name or by index from 0; "
                           "without it, the first")},
    {.name = "from-clip", .label = "Earlier clip", .type = TL_TEXT, .may_be_implied = true,
     .help = TL_PARAM_HELP("The clip that plays until fade-start, and then fades into clip")},
    {.name = "fade-start", .label = "Start of the fade", .type = TL_NUMBER, .min = -1e15, .max = 1e15,
     .unit = "s", .initial = "0", .help = TL_PARAM_HELP("The time at which the cross-fade begins")},
    {.name = "fade", .label = "Cross-fade", .group = "Model", .type = TL_NUMBER, .max = 60, .unit = "s",
     .logarithmic = true, .initial = "0.4",
     .help = TL_PARAM_HELP("How long one clip takes to fade into the next")},
    {.name = "show", .label = "Show", .group = "Model", .type = TL_LIST, .initial = "none",
     .options = TL_OPTIONS({"skeleton", "Skeleton", "bones"}, {"weights", "Weights"}),
     .help = TL_PARAM_HELP("The rig. Weights have a colour for each joint, "
                           "or run from blue to red for the selected node")},
    {.name = "set", .label = "Set", .group = "Model", .type = TL_CHOICE, .initial = "auto",
     .options = TL_OPTIONS({"auto", "Auto"}, {"full", "Mirror and spheres", "mirror"}, {"floor", "Floor"},
                           {"none", "None"}),
     .help = TL_PARAM_HELP("What stands round the model; auto gives a file the floor alone")},
    TL_STAGE_PARAM("Model"),
    {.name = "environment", .label = "Panorama", .group = "Lighting", .type = TL_FILE, .reader = &panorama_reader,
     .help = TL_PARAM_HELP("A panorama in Radiance .hdr, "
                           "JPEG or PNG that lights the model, in place of the sky")},
    {.name = "environment-turn", .label = "Its bearing", .group = "Lighting", .when = "environment",
     .type = TL_NUMBER, .max = 360, .unit = "°", .initial = "0",
     .help = TL_PARAM_HELP("Turns the panorama about the vertical")},
    {.name = "sky", .label = "Sky", .group = "Lighting", .when = "!environment", .type = TL_CHOICE,
     .options = TL_OPTIONS({"mars", "Mars"}, {"studio", "Studio"}, {"white", "White", "furnace"}),
     .initial = "mars",
     .help = TL_PARAM_HELP("The generated environment; the white one is the same all round")},
    {.name = "sky-strength", .label = "Sky's strength", .group = "Lighting", .type = TL_NUMBER, .max = 16,
     .unit = "×", .logarithmic = true, .initial = "1",
     .help = TL_PARAM_HELP("Multiplies the light of the environment")},
    {.name = "backdrop", .label = "Show the sky", .group = "Lighting", SWITCH("on"),
     .help = TL_PARAM_HELP("Off leaves its light, and puts a plain colour behind the model")},
    {.name = "light", .label = "Source", .group = "Lighting", .type = TL_CHOICE, .initial = "auto",
     .options = TL_OPTIONS({"auto", "Auto"}, {"sun", "Sun"}, {"point", "Point"}, {"none", "None"}),
     .help = TL_PARAM_HELP("The light that casts shadows; auto is a sun, "
                           "except under a panorama or the white sky")},
    {.name = "light-azimuth", .label = "Azimuth", .group = "Lighting", .type = TL_NUMBER, .max = 360,
     .unit = "°", .initial = "215",
     .help = TL_PARAM_HELP("Of the light, clockwise from north, which is −Z")},
    {.name = "light-elevation", .label = "Elevation", .group = "Lighting", .type = TL_NUMBER, .max = 90,
     .unit = "°", .initial = "38", .help = TL_PARAM_HELP("Of the light, above the horizon")},
    {.name = "light-distance", .label = "Distance", .group = "Lighting", .when = "light=point",
     .type = TL_NUMBER, .min = 0.2, .max = 20, .unit = "×", .logarithmic = true, .initial = "2",
     .help = TL_PARAM_HELP("Of the point light from the camera's target, "
                           "in radii of what is shown")},
    {.name = "light-strength", .label = "Strength", .group = "Lighting", .type = TL_NUMBER, .max = 50,
     .logarithmic = true, .initial = "3.2",
     .help = TL_PARAM_HELP("The irradiance at the target; π makes white paper white")},
    {.name = "light-size", .label = "Light's size", .group = "Lighting", .type = TL_NUMBER, .max = 12,
     .unit = "°", .initial = "3",
     .help = TL_PARAM_HELP("Its width as the target sees it; a wider light has softer shadows")},
    {.name = "shadows", .label = "Shadows", .group = "Lighting", SWITCH("on"),
     .help = TL_PARAM_HELP("Whether the light casts shadows")},
    {.name = "exposure", .label = "Exposure", .group = "Lens", .type = TL_NUMBER, .min = -10, .max = 10,
     .slider_reach = 4, .unit = "EV", .initial = "0",
     .help = TL_PARAM_HELP("Each step doubles the light")},
    {.name = "tone-mapping", .label = "Tone mapping", .group = "Lens", .type = TL_CHOICE, .initial = "filmic",
     .options = TL_OPTIONS({"filmic", "Filmic", "aces"}, {"neutral", "Neutral"}, {"reinhard", "Reinhard"},
                           {"off", "Off", "none"}),
     .help = TL_PARAM_HELP("How light of any strength is fitted to the screen; off clips it")},
    {.name = "bloom", .label = "Bloom", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("A glow round what is bright")},
    {.name = "bloom-strength", .label = "Scattered", .group = "Lens", .when = "bloom=true", .type = TL_NUMBER,
     .max = 0.5, .initial = "0.04",
     .help = TL_PARAM_HELP("The share of all light that goes into the glow")},
    {.name = "depth-of-field", .label = "Depth of field", .group = "Lens", SWITCH("off"),
     .help = TL_PARAM_HELP("Blurs what is nearer or farther than the focus")},
    {.name = "focus", .label = "Focus", .group = "Lens", .when = "depth-of-field=true", .type = TL_NUMBER,
     .min = 0.2, .max = 5, .unit = "×", .logarithmic = true, .initial = "1",
     .help = TL_PARAM_HELP("The distance that is sharp, as a multiple of the target's")},
    {.name = "aperture", .label = "Aperture", .group = "Lens", .when = "depth-of-field=true", .type = TL_NUMBER,
     .max = 10, .unit = "%", .initial = "3",
     .help = TL_PARAM_HELP("The lens's diameter, as a share of the target's distance")},
    {.name = "motion-blur", .label = "Motion blur", .group = "Lens", SWITCH("off"),
     .help = TL_PARAM_HELP("Smears what moves while the shutter is open, in a paused picture too")},
    {.name = "shutter", .label = "Shutter", .group = "Lens", .type = TL_NUMBER, .max = 0.25, .unit = "s",
     .initial = "0.04", .help = TL_PARAM_HELP("How long it is open, in the scene's own time")},
    {.name = "orbit", .label = "Circling", .group = "Lens", .type = TL_NUMBER, .min = -720, .max = 720,
     .slider_reach = 90, .unit = "°/s", .initial = "0",
     .help = TL_PARAM_HELP("Adds to the camera's yaw as time runs")},
    {.name = "antialiasing", .label = "Antialiasing", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Smooths edges with four samples a pixel")},
    {.name = "float-targets", .label = "Float targets", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Off keeps light in 8 bits, as on a GPU that cannot draw into floats")},
    TL_INTERFACE_PARAMS({"share", "Share"}),
};
// clang-format on

static const tl_readout readouts[] = {
    {"triangle_count", "Triangles"},
    {"clip_duration_s", "Length of the clip", .decimals = 2, .unit = "s"},
    {"bounds_min", "Bounds from", .decimals = 2, .part_count = 3},
    {"bounds_max", "Bounds to", .decimals = 2, .part_count = 3},
};

static void warn_of_picture(tl_frame *frame, const char *caption, const char *name) {
    if (!name)
        return;
    tl_add_caption(frame, caption, NULL, (tl_colour){1, 0.85F, 0.45F, 1});
    frame->marks[frame->count.marks - 1].note = name;
}

static void add_captions(const tl_model_data *model_data, tl_frame *frame) {
    tl_caption_stage(frame, model_data->pbr.stage);
    warn_of_picture(frame, "Missing picture:", model_data->missing_picture);
    warn_of_picture(frame, "Save this picture as JPEG or PNG:", model_data->unreadable_picture);
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    const tl_model_data *model_data = params->data;
    bool is_pale = tl_has(params, "theme", "light") && !tl_is_on(params, "backdrop") &&
                   tl_has(params, "stage", "final");
    frame->backdrop =
        is_pale ? (tl_colour){0.9F, 0.9F, 0.9F, 1} : (tl_colour){0.16F, 0.17F, 0.19F, 1};
    if (!model_data) {
        frame->camera = (tl_camera){.pose = tl_identity(), .field_of_view = 1, .near = 1, .far = 2};
        tl_add_node(frame, "model", NULL, tl_identity());
        return;
    }
    tl_model_add_lighting(params, frame);
    tl_model_animate(params, frame);
    add_captions(model_data, frame);
    frame->is_still = model_data->model.clip_count == 0 && tl_number(params, "orbit") == 0;
}

/* When a new model is loaded, the camera's distance is set to fit the model. A new model or a
 * new clip also ends the cross-fade. */
static void imply(const tl_params *params, uint64_t given, double time, tl_changes *changes) {
    (void)time;
    const double *orbit = tl_get(params, "camera")->numbers;
    bool keeps_own = params->data && tl_get(params, "src")->is_none;
    bool is_new = tl_is_among(params, given, "src") && !keeps_own;
    if (orbit[2] == 0 ? params->data != NULL : is_new && !tl_is_among(params, given, "camera")) {
        double distance = params->data ? tl_model_fit_camera(params) : 0;
        tl_change(changes, "camera", (double[]){orbit[0], orbit[1], distance}, 3);
    }
    if ((is_new || tl_is_among(params, given, "clip")) &&
        !tl_is_among(params, given, "from-clip") && !tl_get(params, "from-clip")->is_none)
        tl_change_text(changes, "from-clip", "");
}

/* A clip that is chosen while another is playing starts with a cross-fade. */
static void transition(const tl_params *params, const char *param, double time,
                       tl_changes *changes) {
    const tl_model_data *model_data = params->data;
    if (!model_data || strcmp(param, "clip") != 0 || tl_number(params, "speed") <= 0 ||
        model_data->model.clip_count == 0)
        return;
    tl_change_text(changes, "from-clip", model_data->model.clips[model_data->blend.play.clip].name);
    tl_change(changes, "fade-start", (double[]){round(1000 * time) / 1000}, 1);
}

/* Writes the entries for the menu of the parameter `clip`. */
static void report(const tl_params *params, double time, const char *topic, tl_writer *json) {
    (void)time;
    (void)topic;
    const tl_model_data *model_data = params->data;
    const tl_value *chosen = tl_get(params, "clip");
    int clip = 0;
    if (model_data && !chosen->is_none)
        tl_model_find_clip(&model_data->model, chosen->text, &clip, &(tl_error){""});
    tl_json_open(json, NULL, '{');
    tl_json_number(json, "chosen", clip);
    tl_json_open(json, "names", '[');
    for (int i = 0; model_data && i < model_data->model.clip_count; i++)
        tl_json_string(json, NULL, model_data->model.clips[i].name);
    tl_json_close(json, ']');
    tl_json_close(json, '}');
}

static bool accepts(const void *data, const char *param, const tl_value *value, tl_error *error) {
    int clip = 0;
    return !strstr(param, "clip") ||
           tl_model_find_clip(&((const tl_model_data *)data)->model, value->text, &clip, error) ||
           tl_fail_in(error, param);
}

static tl_counts capacity(const void *data) {
    const tl_model *model = &((const tl_model_data *)data)->model;
    int joints = 0;
    for (int i = 0; i < model->node_count; i++)
        joints += model->nodes[i].is_joint;
    return (tl_counts){.nodes = model->node_count, .segments = joints, .marks = joints};
}

static const char *warnings(const void *data) {
    return ((const tl_model_data *)data)->warnings.text;
}

static tl_file_match recognise(tl_file_start file) {
    if (tl_has_extension(file, MODEL_EXTENSIONS) || tl_has_text_at(file, 0, "glTF") ||
        tl_is_archive(file))
        return TL_CERTAIN_MATCH;
    return tl_has_extension(file, "bin mtl tga dds") || tl_is_picture(file) ? TL_LINKED_MATCH
                                                                            : TL_NOT_RECOGNISED;
}

static const tl_reader reader = {.max_bytes = TL_MODEL_MAX_BYTES,
                                 .read = tl_model_data_read,
                                 .free = tl_model_data_free,
                                 .recognise = recognise,
                                 .capacity = capacity,
                                 .warnings = warnings,
                                 .accepts = accepts,
                                 .wants = tl_model_data_wants,
                                 .main_extensions = MODEL_EXTENSIONS,
                                 .default_file = "figure.glb"};

const tl_scene tl_scene_model = {
    .name = "model",
    .title = "A model in light",
    .params = params_table,
    .param_count = TL_COUNT(params_table),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .capacity = {.nodes = 1, .marks = 2},
    .reader = &reader,
    .asset_files = TL_FILES("figure.glb"),
    .evaluate = evaluate,
    .measure = tl_model_add_readouts,
    .imply = imply,
    .transition = transition,
    .report = report,
};
