/* Scene `mars`: a terrain model from a file, or else a generated landscape. */
#include "scenes/mars/mars.h"

#include "base/angle.h"
#include "base/round.h"
#include "scenes/figures.h"
#include "scenes/terrain/recognise.h"

#include <stdio.h>
#include <string.h>

#define FLIGHT_PITCH 11.5 /* The default pitch of a flight, in degrees. */
#define LAST_PIXEL (TL_RASTER_MAX_SIDE - 1)

static const tl_reader orthoimage_reader = {.recognise = tl_recognise_orthoimage,
                                            .is_surveyed = true};

// clang-format off
#define PIXEL(prefix) {.name = prefix "column", .max = LAST_PIXEL}, {.name = prefix "row", .max = LAST_PIXEL}

static const tl_param params_table[] = {
    {.name = "time", .label = "Time", .type = TL_NUMBER, .min = -1e9, .max = 1e9, .unit = "s",
     .initial = "0", .may_be_implied = true,
     .help = TL_PARAM_HELP("How long the camera has circled or flown, in seconds")},
    TL_SPEED_PARAM("0"),
    {.name = "camera", .label = "Camera", .type = TL_VECTOR, .initial = "-18,16,0",
     .may_be_implied = true, .parts = TL_ORBIT_PARTS(0, 1e15),
     .help = TL_PARAM_HELP("Yaw and pitch in degrees, "
                           "and the distance from the target in metres; 0 fits the model")},
    {.name = "src", .label = "Heights", .group = "Terrain", .type = TL_FILE, .implies = true,
     .help = TL_PARAM_HELP("A terrain model: GeoTIFF, PDS3, SRTM or PNG. "
                           "Without one, a landscape is generated")},
    {.name = "ortho", .label = "Orthoimage", .group = "Terrain", .type = TL_PICTURE, .reader = &orthoimage_reader,
     .help = TL_PARAM_HELP("A grey or colour picture of the same ground, "
                           "to drape over it: JPEG, PNG, GeoTIFF or PDS3")},
    {.name = "seed", .label = "Seed", .group = "Terrain", .when = "!src", .type = TL_NUMBER,
     .is_whole = true, .min = 1, .max = 99, .initial = "1",
     .help = TL_PARAM_HELP("Chooses the generated landscape")},
    {.name = "exaggeration", .label = "Vertical scale", .group = "Terrain", .type = TL_NUMBER,
     .min = 0.1, .max = 200, .unit = "×", .initial = "1", .logarithmic = true,
     .help = TL_PARAM_HELP("Heights are drawn this many times as large; no measurement changes")},
    {.name = "sun-azimuth", .label = "Sun's azimuth", .group = "Light and colour", .type = TL_NUMBER,
     .max = 360, .unit = "°", .initial = "272",
     .help = TL_PARAM_HELP("Clockwise from the top of the model, which is north")},
    {.name = "sun-elevation", .label = "Sun's elevation", .group = "Light and colour",
     .type = TL_NUMBER, .max = 90, .unit = "°", .initial = "17",
     .help = TL_PARAM_HELP("Above the horizon")},
    {.name = "haze", .label = "Haze", .group = "Light and colour", .type = TL_NUMBER, .max = 8,
     .unit = "×", .initial = "1", .logarithmic = true,
     .help = TL_PARAM_HELP("The dust in the air")},
    {.name = "colour", .label = "Colour", .group = "Light and colour", .type = TL_CHOICE,
     .options = TL_OPTIONS({"mars", "Natural", "natural"}, {"image", "Orthoimage as it is", "ortho"}, {"height", "By height", "elevation"},
                           {"slope", "By slope"}, {"levels", "Levels of detail", "lod"}),
     .initial = "mars", .help = TL_PARAM_HELP("What the ground's colour shows")},
    {.name = "body", .label = "Body", .group = "Light and colour", .when = "src", .type = TL_CHOICE,
     .options = TL_OPTIONS({"auto", "Auto"}, {"mars", "Mars"}, {"earth", "Earth"}, {"moon", "Moon"}),
     .initial = "auto",
     .help = TL_PARAM_HELP("Whose ground and sky the natural colours imitate; "
                           "auto follows the file")},
    {.name = "show", .label = "Show", .group = "Light and colour", .type = TL_LIST,
     .options = TL_OPTIONS({"shadows", "Shadows"}, {"detail", "Invented detail"}, {"contours", "Contours"},
                           {"scale", "Scale bar"}, {"wireframe", "Wireframe"}),
     .initial = "shadows,detail,scale",
     .help = TL_PARAM_HELP("What is drawn; the detail close up is no part of the model")},
    {.name = "at", .label = "Height at", .group = "Measure", .type = TL_VECTOR, .is_whole = true,
     .parts = TL_PARTS(PIXEL("")), .may_be_implied = true, .needs_data = true,
     .help = TL_PARAM_HELP("The pixel whose height is read, "
                           "from 0,0 at the top left; or click on the ground")},
    {.name = "profile", .label = "Line", .panel = "profile", .type = TL_VECTOR, .is_whole = true,
     .parts = TL_PARTS(PIXEL("first "), PIXEL("last ")), .may_be_implied = true, .needs_data = true,
     .help = TL_PARAM_HELP("The two pixels between which heights are plotted")},
    {.name = "contour-interval", .label = "Contours every", .group = "Measure", .type = TL_NUMBER,
     .min = 0.01, .max = 1e4, .unit = "m", .logarithmic = true,
     .help = TL_PARAM_HELP("The height between contours; without it, "
                           "a round one that suits the model")},
    TL_TERRAIN_SCALE_PARAMS("src"),
    {.name = "view", .label = "Camera", .group = "Camera", .type = TL_CHOICE, .initial = "orbit",
     .options = TL_OPTIONS({"orbit", "Orbit"}, {"fly", "Fly"}), .implies = true,
     .help = "Circles the target, or flies on from above it; Play sets either going"},
    {.name = "drag", .label = "A drag", .group = "Camera", .type = TL_CHOICE, .initial = "turn",
     .options = TL_OPTIONS({"turn", "Turn"}, {"move", "Move"}, {"profile", "Measure"}),
     .help = "What dragging does. With Shift, the right button or two fingers it always moves"},
    {.name = "target", .label = "Target", .group = "Camera", .type = TL_VECTOR, .is_steered = true,
     .parts = TL_PARTS(PIXEL("")), .may_be_implied = true,
     .help = TL_PARAM_HELP("The pixel that the camera circles or starts from; "
                           "without it, the middle")},
    {.name = "altitude", .label = "Altitude", .group = "Camera", .when = "view=fly", .type = TL_NUMBER,
     .max = 1e8, .unit = "m", .logarithmic = true, .may_be_implied = true,
     .help = TL_PARAM_HELP("Of the flight above the ground; without it, one that suits the model")},
    {.name = "airspeed", .label = "Airspeed", .group = "Camera", .when = "view=fly", .type = TL_NUMBER,
     .max = 1e6, .unit = "m/s", .logarithmic = true, .may_be_implied = true,
     .help = TL_PARAM_HELP("Of the flight; without it, one that suits the model")},
    {.name = "bake", .label = "Bake the colour", .group = "Display", .type = TL_SWITCH, .initial = "on",
     .help = TL_PARAM_HELP("Works out the natural colour once, into a texture; "
                           "off does it for each pixel of each frame")},
    TL_INTERFACE_PARAMS({"profile", "Profile"}, {"share", "Share"}),
};
// clang-format on

static const tl_readout readouts[] = {
    {"width", "Columns"},
    {"height", "Rows"},
    {"metres_per_pixel", "Pixel size", NULL, 3, .unit = "m"},
    {"min_m", "Lowest", NULL, 1, .unit = "m"},
    {"max_m", "Highest", NULL, 1, .unit = "m"},
    {"missing", "Missing pixels"},
    {"at_m", "Height at the point", "at", 2, .unit = "m"},
    {"profile_length_m", "Length", "profile", 1, "profile", .unit = "m", .style = TL_AS_DISTANCE},
};

static const tl_asset ortho = {.kind = TL_DRAPE, .param = "ortho", .is_essential = true};
static const tl_colour white = {1, 1, 1, 1};
static const tl_colour amber = {1, 0.85F, 0.45F, 1};

tl_terrain tl_mars_terrain(const tl_params *params) {
    return tl_terrain_of(params->data, params, tl_number(params, "exaggeration"));
}

static void choose_look(const tl_params *params, tl_terrain *terrain) {
    terrain->ortho = tl_get(params, "ortho")->is_none ? NULL : &ortho;
    terrain->colouring = (tl_colouring)tl_choice(params, "colour");
    int body =
        tl_choice(params, "body") - 1; /* The options after `auto` are in the enum's order. */
    if (body >= 0 && !terrain->clipmap->facts.is_generated)
        terrain->ground_body = (tl_terrain_body)body;
    terrain->sky_body = terrain->ground_body;
    terrain->is_baked = tl_is_on(params, "bake");
    terrain->has_detail = tl_has(params, "show", "detail");
    terrain->has_shadows = tl_has(params, "show", "shadows");
    terrain->shows_wireframe =
        tl_has(params, "show", "wireframe") || terrain->colouring == TL_BY_LEVEL;
    terrain->haze = tl_number(params, "haze");

    tl_bounds range = tl_clipmap_range(terrain->clipmap);
    double low = range.low * terrain->scale_m + terrain->offset_m;
    double high = fmax(range.high * terrain->scale_m + terrain->offset_m, low + 0.01);
    terrain->ramp_from = terrain->colouring == TL_BY_SLOPE ? 0 : low;
    terrain->ramp_to = terrain->colouring == TL_BY_SLOPE ? 40 : high;
    const tl_value *interval = tl_get(params, "contour-interval");
    if (tl_has(params, "show", "contours"))
        terrain->contour_m =
            interval->is_none ? tl_round_step((high - low) / 14) : interval->numbers[0];
}

static void caption_number(tl_frame *frame, const char *label, const char *format, double number,
                           tl_colour colour) {
    char value[32];
    snprintf(value, sizeof value, format, number);
    tl_add_caption(frame, label, value, colour);
}

static void add_captions(const tl_params *params, const tl_terrain *terrain, tl_frame *frame) {
    const tl_clipmap *clipmap = terrain->clipmap;
    if (clipmap->facts.is_generated)
        tl_add_caption(frame, "Generated landscape, not real Mars", NULL, white);
    if (clipmap->overview.has_every_pixel && isnan(clipmap->overview.statistics.min_m))
        tl_add_caption(frame, "Every pixel of this model is missing", NULL, amber);
    if (clipmap->facts.width == 1 || clipmap->facts.height == 1)
        tl_add_caption(frame, "One row or column of heights makes no surface to draw", NULL, amber);
    double side_m = fmin(clipmap->facts.width, clipmap->facts.height) * terrain->pixel_m;
    if (terrain->exaggeration == 1 && clipmap->first_height_range > 0 &&
        clipmap->first_height_range * terrain->scale_m < side_m / 250)
        tl_add_caption(frame, "Very flat at true scale: raise the vertical scale", NULL, white);
    if (frame->time >= tl_mars_last_s(params) && tl_number(params, "speed") > 0)
        tl_add_caption(frame, "The model ends here: turn to fly on", NULL, white);
    if (clipmap->facts.starts_in_label)
        tl_add_caption(frame, "The image starts inside its label, so heights may be wrong", NULL,
                       amber);
    if (!tl_knows_heights(params->data, params))
        tl_add_caption(frame, "Not to scale: set the height of a grey level (height-scale)", NULL,
                       amber);
    else if (isnan(tl_pixel_m(params->data, params)))
        tl_add_caption(frame, "Not to scale: set the size of a pixel (metres-per-pixel)", NULL,
                       amber);
    else if (clipmap->facts.projection.is_unknown)
        tl_add_caption(frame, "Lengths and slopes cannot be measured in this map projection", NULL,
                       amber);
    if (terrain->colouring == TL_AS_IMAGE && !terrain->ortho)
        tl_add_caption(frame, "There is no orthoimage", NULL, amber);
    if (terrain->exaggeration != 1)
        caption_number(frame, "Vertical exaggeration", "%.4g×", terrain->exaggeration, white);
    if (terrain->contour_m > 0 && tl_knows_heights(params->data, params))
        caption_number(frame, "Contours every", "%g m", terrain->contour_m, white);
}

static void add_legend_and_scale_bar(const tl_params *params, const tl_terrain *terrain,
                                     tl_frame *frame) {
    bool knows_heights = tl_knows_heights(params->data, params);
    const tl_projection *map = &terrain->clipmap->facts.projection;
    bool knows_lengths = !isnan(tl_pixel_m(params->data, params)) && !map->is_unknown;
    const char *title = terrain->colouring == TL_BY_LEVEL                     ? "Pixels in a cell"
                        : terrain->colouring == TL_BY_HEIGHT && knows_heights ? "Height, m"
                        : terrain->colouring == TL_BY_SLOPE && knows_heights && knows_lengths
                            ? "Slope, degrees"
                            : NULL;
    if (title)
        tl_add_mark(frame, &(tl_mark){.symbol = TL_LEGEND, .colour = white, .label = title});
    tl_ray sight = tl_camera_ray(&frame->camera, 0, 0);
    double distance =
        knows_lengths && tl_has(params, "show", "scale") ? tl_terrain_hit(terrain, sight) : NAN;
    if (isnan(distance))
        return;
    /* A map's scale may depend on the direction. The scale bar is horizontal in the picture, so
     * the scale is measured along the camera's right axis. */
    tl_vec3 centre = tl_add(sight.origin, tl_times(sight.direction, distance));
    tl_vec3 place = tl_terrain_place(terrain, centre);
    tl_vec3 right = tl_column(&frame->camera.pose, 0);
    double ground_m = tl_ground_step(map, place.x, place.z, right.x / terrain->aspect, right.z);
    if (ground_m > 1e-4 && ground_m < 1e4)
        tl_add_mark(frame,
                    &(tl_mark){centre, TL_SCALE_BAR, (float)ground_m, white, "at the centre"});
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    frame->backdrop = (tl_colour){0.25F, 0.18F, 0.14F, 1};
    frame->camera = (tl_camera){.pose = tl_identity(), .field_of_view = 1, .near = 1, .far = 2};
    tl_add_node(frame, "terrain", NULL, tl_identity());
    if (!params->data)
        return;
    tl_terrain *terrain = &((tl_mars *)params->cache)->terrain;
    *terrain = tl_mars_terrain(params);
    choose_look(params, terrain);
    frame->terrain = terrain;
    frame->camera = tl_mars_camera(params, terrain, frame->time);
    double azimuth = tl_number(params, "sun-azimuth") * TL_DEGREE;
    double elevation = tl_number(params, "sun-elevation") * TL_DEGREE;
    frame->light.direction =
        (tl_vec3){sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)};
    tl_add_node(frame, "camera", NULL, frame->camera.pose);
    add_captions(params, terrain, frame);
    add_legend_and_scale_bar(params, terrain, frame);
    tl_mars_measure(params, frame);
}

/* Resets the display settings that suited the previous terrain model. An orthoimage that was
 * given before any model is kept, because the user meant it for the first model. */
static void retract(const tl_params *params, uint64_t given, tl_changes *changes) {
    bool is_replaced = tl_is_replaced(params, "src");
    bool is_new = is_replaced || (tl_is_among(params, given, "src") && params->change.has_new_data);
    bool loses_image = is_replaced && !tl_is_among(params, given, "ortho");
    if (is_new && !tl_is_among(params, given, "exaggeration"))
        tl_change_text(changes, "exaggeration", "1");
    if (is_replaced && !tl_is_among(params, given, "contour-interval"))
        tl_change_text(changes, "contour-interval", "");
    if (is_replaced && !tl_is_among(params, given, "body"))
        tl_change_text(changes, "body", "auto");
    if (loses_image)
        tl_change_text(changes, "ortho", "");
    if (loses_image && tl_has(params, "colour", "image") && !tl_is_among(params, given, "colour"))
        tl_change_text(changes, "colour", "mars");
}

/* Clears the positions and lengths that belonged to the previous model, and fits the camera to a
 * new model. Setting `view` also resets the time and the pitch, and aims a flight. */
static void imply(const tl_params *params, uint64_t given, double time, tl_changes *changes) {
    static const char *const per_model[] = {"at",       "profile",  "target",
                                            "altitude", "airspeed", "time"};
    bool is_new = tl_is_among(params, given, "src");
    for (int i = 0; is_new && i < TL_COUNT(per_model); i++)
        if (!tl_is_among(params, given, per_model[i]))
            tl_change_text(changes, per_model[i], strcmp(per_model[i], "time") == 0 ? "0" : "");

    if (!is_new && time != 0 && tl_is_among(params, given, "view") &&
        !tl_is_among(params, given, "time"))
        tl_change_text(changes, "time", "0");

    double orbit[3];
    memcpy(orbit, tl_get(params, "camera")->numbers, sizeof orbit);
    bool is_free = !tl_is_among(params, given, "camera");
    bool starts_again = is_free && (is_new || tl_is_among(params, given, "view"));
    double orbit_pitch = tl_get(params, "src")->is_none ? 16 : 38;
    if (starts_again)
        orbit[1] = tl_has(params, "view", "fly") ? FLIGHT_PITCH : orbit_pitch;
    if (is_free && is_new)
        orbit[2] = 0;
    bool fits = orbit[2] == 0 && params->data;
    if (fits) {
        tl_terrain terrain = tl_mars_terrain(params);
        double fit = tl_mars_fit_m(&terrain, orbit[0], orbit[1]);
        double grain = tl_round_step(fit / 200);
        orbit[2] = fmin(grain >= 1 ? grain * round(fit / grain) : fit, 1e15);
    }
    if ((starts_again || (fits && orbit[1] == FLIGHT_PITCH)) && params->data &&
        tl_has(params, "view", "fly")) {
        tl_terrain terrain = tl_mars_terrain(params);
        orbit[0] = tl_mars_best_heading(params, &terrain);
    }
    if (starts_again || fits)
        tl_change(changes, "camera", orbit, 3);
}

static bool accepts(const void *data, const char *param, const tl_value *value, tl_error *error) {
    const tl_survey_facts *facts = &((const tl_clipmap *)data)->facts;
    int count = strcmp(param, "profile") == 0 ? 4 : strcmp(param, "at") == 0 ? 2 : 0;
    for (const double *pixel = value->numbers; pixel < value->numbers + count; pixel += 2)
        if (pixel[0] >= facts->width || pixel[1] >= facts->height)
            return tl_fail(error, "%s: %.0f,%.0f lies outside the model. Choose from 0,0 to %d,%d.",
                           param, pixel[0], pixel[1], facts->width - 1, facts->height - 1);
    return true;
}

static const tl_reader reader = {.read = tl_read_clipmap,
                                 .free = tl_free_clipmap,
                                 .recognise = tl_recognise_terrain,
                                 .accepts = accepts,
                                 .is_surveyed = true};

const tl_scene tl_scene_mars = {
    .name = "mars",
    .title = "Terrain model",
    .params = params_table,
    .param_count = TL_COUNT(params_table),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .capacity = {.nodes = 2, .marks = 16},
    .reader = &reader,
    .cache_size = sizeof(tl_mars),
    .clock = {.cycle_s = 90, .step_s = 1, .last_s = tl_mars_last_s},
    .evaluate = evaluate,
    .pick = tl_mars_pick,
    .drag = tl_mars_drag,
    .steer = tl_mars_steer,
    .reset_with_camera = "time",
    .retract = retract,
    .imply = imply,
    .report = tl_mars_report,
};
