/* Scene `film` plays a short film that a JSON file describes. Without a file it plays the project's
 * own film. */
#include "scenes/film/film.h"

#include "base/angle.h"
#include "scenes/film/editing.h"
#include "scenes/stages.h"

#include <string.h>

#define SHUTTER_S (1.0 / 90)

#define SWITCH(initial_state) .type = TL_SWITCH, .initial = (initial_state)
#define AXIS(letter)                                                                               \
    { .name = (letter), .min = -1e12, .max = 1e12 }

// clang-format off
static const tl_param params_table[] = {
    TL_STOPWATCH_PARAMS(-1e15),
    {.name = "src", .label = "Film", .group = "Film", .type = TL_FILE, .locked_with = "path",
     .help = TL_PARAM_HELP("A film's JSON file, with the files that it names. "
                           "Without one, the project's own plays")},
    {.name = "path", .label = "Camera path", .group = "Film", .type = TL_FILE, .reader = &tl_film_path_reader,
     .help = TL_PARAM_HELP("A text file of camera keys, in place of the film's own")},
    {.name = "sound", .label = "Sound", .group = "Film", SWITCH("off"),
     .help = TL_PARAM_HELP("Plays the film's sound, once the viewer has touched the figure")},
    {.name = "repeat", .label = "Repeat", .group = "Film", SWITCH("on"),
     .help = TL_PARAM_HELP("Starts again after the last key; off lets the world run on")},
    {.name = "view", .label = "Camera", .group = "Camera", .type = TL_CHOICE, .initial = "film",
     .options = TL_OPTIONS({"film", "On its path", "path"}, {"free", "Free"}), .may_be_implied = true,
     .help = TL_PARAM_HELP("The film's own camera, or one that circles the target")},
    {.name = "camera", .label = "Camera", .type = TL_VECTOR, .initial = "30,15,8", .implies = true,
     .may_be_implied = true, .parts = TL_ORBIT_PARTS(0, 1e12),
     .help = TL_PARAM_HELP("The free camera's yaw and pitch in degrees, "
                           "and its distance in metres; giving it frees the camera")},
    {.name = "target", .label = "Target", .group = "Camera", .when = "view=free", .type = TL_VECTOR,
     .is_steered = true,
     .parts = TL_PARTS(AXIS("x"), AXIS("y"), AXIS("z")), .unit = "m", .implies = true, .may_be_implied = true,
     .help = TL_PARAM_HELP("What the free camera circles; without it, "
                           "the target of the film's camera")},
    {.name = "show", .label = "Show", .group = "Camera", .type = TL_LIST, .initial = "none",
     .options = TL_OPTIONS({"path", "Camera path"}, {"skeleton", "Skeleton", "bones"}),
     .help = TL_PARAM_HELP("What is drawn over the film; the path shows to the free camera")},
    {.name = "key", .label = "Key", .panel = "editor", .type = TL_NUMBER, .is_whole = true, .min = 1,
     .max = TL_PATH_MAX_KEYS,
     .help = TL_PARAM_HELP("The camera key that is selected, counted from 1 in order of time")},
    {.name = "terrain", .label = "Heights", .group = "Terrain", .type = TL_FILE, .reader = &tl_film_terrain_reader,
     .help = TL_PARAM_HELP("A terrain model for the set to stand on: GeoTIFF, PDS3, "
                           "SRTM or PNG. Without one, a landscape is generated")},
    {.name = "seed", .label = "Seed", .group = "Terrain", .when = "!terrain", .type = TL_NUMBER,
     .is_whole = true, .min = 1, .max = 99, .initial = "1",
     .help = TL_PARAM_HELP("Chooses the generated landscape")},
    {.name = "site", .label = "Site", .group = "Terrain", .type = TL_VECTOR,
     .parts = TL_PARTS({.name = "column", .max = TL_RASTER_MAX_SIDE - 1},
                       {.name = "row", .max = TL_RASTER_MAX_SIDE - 1}),
     .help = TL_PARAM_HELP("The pixel on which the set stands; without it, "
                           "the film's own, or the middle of a file")},
    TL_TERRAIN_SCALE_PARAMS("terrain"),
    TL_STAGE_PARAM("Lens"),
    {.name = "exposure", .label = "Exposure", .group = "Lens", .type = TL_NUMBER, .min = -10, .max = 10,
     .slider_reach = 4, .unit = "EV", .initial = "0",
     .help = TL_PARAM_HELP("Each step doubles the light")},
    {.name = "shadows", .label = "Shadows", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Whether the light casts shadows")},
    {.name = "reflections", .label = "Mirror and pane", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Each draws the scene once more, reflected")},
    {.name = "bloom", .label = "Bloom", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("A glow round what is bright")},
    {.name = "depth-of-field", .label = "Depth of field", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Blurs what is nearer or farther than the focus")},
    {.name = "motion-blur", .label = "Motion blur", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Smears what moves while the shutter is open, in a paused picture too")},
    {.name = "antialiasing", .label = "Antialiasing", .group = "Lens", SWITCH("on"),
     .help = TL_PARAM_HELP("Smooths edges with four samples a pixel")},
    {.name = "quality", .label = "Quality", .group = "Display", .type = TL_CHOICE, .initial = "auto",
     .options = TL_OPTIONS({"auto", "Auto"}, {"full", "All effects", "high"}),
     .help = TL_PARAM_HELP("Auto leaves out costly effects while the picture moves too slowly")},
    TL_INTERFACE_PARAMS({"editor", "Editor"}, {"share", "Share"}),
};
// clang-format on

static const tl_readout readouts[] = {
    {"duration_s", "Length of the film", .decimals = 2, .unit = "s"},
    {"world_time_s", "World time", .decimals = 3, .unit = "s"},
    {"time_scale", "Time scale", .decimals = 3},
    {"camera_target", "Target", .decimals = 2, .part_count = 3},
    {"camera_distance", "Distance", .decimals = 2},
    {"camera_yaw_deg", "Yaw", .decimals = 1, .unit = "°"},
    {"camera_pitch_deg", "Pitch", .decimals = 1, .unit = "°"},
    {"shard_count", "Shards"},
};

/* Returns the film time at which the shutter opened. Motion blur never reaches back across a cut.
 */
static double opening_time(const tl_camera_path *path, double film_time) {
    const double *times = path->columns[TL_PATH_TIME];
    double opened = film_time - SHUTTER_S;
    for (int i = 1; i < path->count && times[i - 1] < film_time; i++)
        if (times[i] > opened && tl_cuts_after(path, i - 1))
            opened = fmin(times[i], film_time);
    return opened;
}

static void set_readouts(const tl_params *params, double world_time, tl_frame *frame) {
    const tl_film_data *film_data = params->data;
    tl_camera_key key = tl_camera_path_at(tl_film_path(params), frame->time);
    tl_set_readout(frame, "duration_s", tl_film_duration(params));
    tl_set_readout(frame, "world_time_s", world_time);
    tl_set_readout(frame, "time_scale", key.time_scale);
    tl_set_vector_readout(frame, "camera_target", key.target);
    tl_set_readout(frame, "camera_distance", key.distance);
    tl_set_readout(frame, "camera_yaw_deg", key.yaw / TL_DEGREE);
    tl_set_readout(frame, "camera_pitch_deg", 0 - key.pitch / TL_DEGREE);
    tl_set_readout(frame, "shard_count", film_data->shards.count);
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    tl_film_data *film_data = params->data;
    frame->backdrop = (tl_colour){0.1F, 0.08F, 0.07F, 1};
    tl_camera placeholder = {.pose = tl_identity(), .field_of_view = 1, .near = 1, .far = 2};
    frame->camera = film_data ? tl_film_camera(params, frame->time) : placeholder;
    tl_add_node(frame, "camera", NULL, frame->camera.pose);
    if (!film_data)
        return;
    const tl_camera_path *path = tl_film_path(params);
    double opened = opening_time(path, frame->time);
    tl_shutter_times time = {tl_camera_path_world_time(path, frame->time),
                             tl_camera_path_world_time(path, opened)};
    tl_film_update_ground(params);
    tl_film_add_lighting(params, time.now, frame);
    film_data->pbr.camera_before = tl_film_camera(params, opened).pose;
    tl_film_add_instances(params, time, frame);
    tl_draw_path(params, frame);
    tl_caption_stage(frame, film_data->pbr.stage);
    set_readouts(params, time.now, frame);
}

static void imply(const tl_params *params, uint64_t given, double time, tl_changes *changes) {
    (void)time;
    bool is_placed = tl_is_among(params, given, "camera") ||
                     (tl_is_among(params, given, "target") && !tl_get(params, "target")->is_none);
    if (is_placed && !tl_is_among(params, given, "view"))
        tl_change_text(changes, "view", "free");
}

/* When the user switches to the free camera, it starts where the film's camera is. */
static void transition(const tl_params *params, const char *param, double time,
                       tl_changes *changes) {
    if (strcmp(param, "view") == 0 && tl_has(params, "view", "film") && tl_film_path(params))
        tl_film_free_camera(tl_film_view_key(params, time), changes);
}

static double loop_s(const tl_params *params) {
    return tl_is_on(params, "repeat") ? tl_film_duration(params) : 0;
}

const tl_scene tl_scene_film = {
    .name = "film",
    .title = "A short film",
    .params = params_table,
    .param_count = TL_COUNT(params_table),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .capacity = {.nodes = 1, .segments = TL_PATH_SEGMENTS, .marks = 2 + TL_PATH_MARKS},
    .reader = &tl_film_json_reader,
    .asset_files = TL_FILES("film.json", "film-path.txt", "figure.glb", "office.glb"),
    .clock = {.cycle_s = 30, .loop_s = loop_s},
    .evaluate = evaluate,
    .pick = tl_film_pick,
    .steer = tl_film_steer,
    .reset_with_camera = "view",
    .scripted_camera_when = "view=film",
    .imply = imply,
    .transition = transition,
    .report = tl_film_report,
};
