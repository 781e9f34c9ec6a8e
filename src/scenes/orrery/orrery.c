/* Scene `orrery`: Sun, Earth and Moon as a scene graph. */
#include "scenes/orrery/orrery.h"

#include "scenes/earth/maps.h"
#include "scenes/place.h"
#include "sim/calendar.h"
#include "sim/eclipse.h"

#define TEXTBOOK "!src model=textbook"
#define PRECISE "!src model=precise"

// clang-format off
#define PERIOD(id, title, days, meaning)                                                           \
    {.name = (id), .label = (title), .group = "Distances and periods", .when = TEXTBOOK,           \
     .type = TL_NUMBER, .min = 0.01, .max = 1e5, .logarithmic = true, .unit = "d",                 \
     .initial = (days), .help = TL_PARAM_HELP(meaning)}

static const tl_param parameters[] = {
    TL_CALENDAR_PARAMS("86400"),
    TL_CAMERA_PARAM("20,30,36", 0.5, 20000),
    {.name = "model", .label = "Model", .group = "View", .when = "!src", .type = TL_CHOICE,
     .options = TL_OPTIONS({"textbook", "Textbook", "simple"}, {"precise", "Precise"}),
     .initial = "textbook", .help = TL_PARAM_HELP("Circular orbits, or the true Sun and Moon")},
    {.name = "scale", .label = "Scale", .group = "View", .when = PRECISE " view=overview|above|ride", .type = TL_CHOICE,
     .options = TL_OPTIONS({"teaching", "Teaching"}, {"true", "True", "real"}), .initial = "teaching",
     .help = TL_PARAM_HELP("Enlarged bodies, "
                           "or all in proportion to an astronomical unit of earth-distance")},
    {.name = "view", .label = "Camera", .group = "View", .type = TL_CHOICE,
     .options = TL_OPTIONS({"overview", "Overview"}, {"above", "From above", "top"},
                           {"ride", "Ride on a body", "follow"}, {"look", "From one to another"}),
     .initial = "overview", .help = TL_PARAM_HELP("Where the camera is")},
    {.name = "body", .label = "Body", .group = "View", .when = "view=ride|look", .type = TL_NODE,
     .help = TL_PARAM_HELP("The node to ride on or look from; if not given, the Earth")},
    {.name = "toward", .label = "Toward", .group = "View", .when = "view=look", .type = TL_NODE,
     .help = TL_PARAM_HELP("The node to look at; if not given, the Moon")},
    {.name = "frame", .label = "Hold still", .group = "View", .when = "view=ride", .type = TL_CHOICE,
     .options = TL_OPTIONS({"sun", "Sun"}, {"stars", "Stars"}, {"body", "Body"}), .initial = "sun",
     .help = TL_PARAM_HELP("What a riding camera holds still")},
    TL_OBSERVER_PARAM("View", NULL, "A town, or a latitude and longitude, from which the inset shows the Moon"),
    TL_ZONE_PARAM("View"),
    {.name = "show", .label = "Teaching aids", .group = "View", .type = TL_LIST,
     .options = TL_OPTIONS({"trails", "Trails", "orbits"}, {"axis", "Axis"}, {"phase", "Moon's phase", "inset"},
                           {"cure", "Correct beside"}, {"shadow-edges", "Shadow edges"}, {"stars", "Stars"}),
     .initial = "all",
     .help = TL_PARAM_HELP("Trails, the Earth's axis, the Moon from the Earth, the cure beside "
                           "a mistake, the edges of umbra and penumbra, and stars")},
    {.name = "hierarchy", .label = "Hierarchy", .group = "Mistakes", .when = TEXTBOOK, .type = TL_CHOICE,
     .options = TL_OPTIONS({"correct", "Correct"}, {"moon-under-spin", "Moon under the spin"}),
     .initial = "correct",
     .help = TL_PARAM_HELP("Without push and pop, moon-orbit hangs under earth")},
    {.name = "order", .label = "Order", .group = "Mistakes", .when = TEXTBOOK, .type = TL_CHOICE,
     .options = TL_OPTIONS({"correct", "Correct"}, {"swapped", "Swapped"}), .initial = "correct",
     .help = TL_PARAM_HELP("Swapped, each orbit is translation × rotation")},
    {.name = "sizes", .label = "Sizes", .group = "Mistakes", .when = TEXTBOOK, .type = TL_CHOICE,
     .options = TL_OPTIONS({"correct", "Correct"}, {"inherited", "Inherited"}), .initial = "correct",
     .implies = true,
     .help = TL_PARAM_HELP("Inherited, each body's size is a scale on its group, "
                           "which its children get too")},
    {.name = "depth-test", .label = "Depth test", .group = "Mistakes", .type = TL_SWITCH,
     .initial = "on", .implies = true,
     .help = TL_PARAM_HELP("Without it, what is drawn later covers what is nearer")},
    {.name = "earth-distance", .label = "Earth", .group = "Distances and periods", .when = "!src",
     .type = TL_NUMBER, .min = 0.01, .max = 1000, .logarithmic = true, .initial = "10", .implies = true,
     .help = TL_PARAM_HELP("From the Sun to the Earth")},
    {.name = "moon-distance", .label = "Moon", .group = "Distances and periods", .when = "!src",
     .type = TL_NUMBER, .min = 0.01, .max = 1000, .logarithmic = true, .initial = "2", .implies = true,
     .help = TL_PARAM_HELP("From the Earth to the Moon")},
    PERIOD("year", "Year", "365.24219", "One turn of the Earth's orbit"),
    PERIOD("month", "Month", "29.530588", "One turn of the Moon's orbit within that: the synodic month"),
    PERIOD("day", "Day", "0.99726957", "One spin of the Earth: the sidereal day"),
    {.name = "src", .label = "System", .group = "Your own system", .type = TL_FILE, .implies = true,
     .options = TL_OPTIONS({"planets", "Eight planets", .file = "system-planets.json"},
                           {"robot", "Robot arm", .file = "system-robot.json"}),
     .help = TL_PARAM_HELP("A hierarchy of nodes as JSON, in place of Sun, Earth and Moon")},
    TL_INTERFACE_PARAMS({"share", "Share"}),
};
// clang-format on

static const tl_readout readouts[] = {
    {"moon_distance_km", "Moon's distance", "!src", 0, .unit = "km"},
    {"moon_illuminated_fraction", "Lit share of the Moon", "!src", 3, .style = TL_AS_PERCENT},
    {"sublunar_lat_deg", "Sublunar latitude", "!src", 2, .unit = "°"},
    {"sublunar_lon_deg", "Sublunar longitude", "!src", 2, .unit = "°"},
    {"eclipse_lat_deg", "Eclipse latitude", PRECISE, 2, .unit = "°"},
    {"eclipse_lon_deg", "Eclipse longitude", PRECISE, 2, .unit = "°"},
    {"node_count", "Node count", "src", 0},
    {"moon_altitude_deg", "Moon's altitude", "!src observer", 2, .unit = "°"},
    {"moon_azimuth_deg", "Moon's azimuth", "!src observer", 2, .unit = "°"},
};

static void add_names_and_axis(const tl_params *params, tl_frame *frame) {
    static const char *const labels[] = {
        [TL_SUN_NODE] = "Sun", [TL_EARTH_NODE] = "Earth", [TL_MOON_NODE] = "Moon"};
    for (int i = 0, count = frame->count.solids; i < count; i++) {
        const tl_solid *solid = &frame->solids[i];
        tl_vec3 centre = tl_column(&solid->world, 3);
        tl_vec3 pole = tl_times(tl_column(&solid->world, 1), 1.45);
        if (solid->node == &frame->nodes[TL_EARTH_NODE] && tl_has(params, "show", "axis"))
            tl_add_segment(frame, tl_sub(centre, pole), tl_add(centre, pole),
                           (tl_pen){.colour = {1, 1, 1, 0.9F}, .width = 1.5F});
        /* A matte body has been made transparent by see_through_to, and gets no label. */
        if (solid->material.shading != TL_MATTE)
            tl_orrery_name(frame, solid, labels[solid->node - frame->nodes], TL_ORRERY_TEXT);
    }
}

/* Adds an inset that shows the Earth's surroundings from the same eye, with the depth test on. */
static void add_depth_test_inset(tl_frame *frame) {
    tl_frame *inset = tl_add_inset(frame, 1.3, 0.07);
    tl_vec3 eye = tl_camera_eye(&frame->camera);
    tl_vec3 earth = tl_column(&frame->nodes[TL_EARTH_NODE].world, 3);
    inset->camera = frame->camera;
    tl_camera_look(&inset->camera, eye, earth, tl_column(&frame->camera.pose, 1));
    inset->camera.field_of_view =
        fmin(2 * atan(2.6 / tl_length(tl_sub(earth, eye))), frame->camera.field_of_view);
    for (int i = 0; i < frame->count.solids; i++)
        tl_add_solid(inset, &frame->solids[i]);
    tl_add_caption(inset, "With the test", NULL, (tl_colour){0.55F, 1, 0.6F, 1});
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    frame->is_diagram = !tl_has(params, "view", "look");
    frame->ignores_depth = !tl_is_on(params, "depth-test");
    if (frame->ignores_depth)
        tl_add_caption(frame, "Mistake: no depth test, so later bodies cover nearer ones", NULL,
                       TL_ORRERY_MISTAKE);
    if (!tl_get(params, "src")->is_none || params->data) {
        tl_user_system_evaluate(params, frame);
        return;
    }
    bool is_precise = tl_has(params, "model", "precise");
    tl_orrery model = (is_precise ? tl_precise_orrery : tl_textbook_orrery)(params, frame);
    /* In the wide views the bodies' night sides get a little light, because they would otherwise
     * vanish against the black sky. */
    bool is_wide = tl_has(params, "view", "overview") || tl_has(params, "view", "above");
    tl_orrery_add_bodies(&model, is_wide ? 0.16 : 0, frame);
    tl_orrery_add_stars(params, model.sky, frame);
    bool has_observer = !tl_get(params, "observer")->is_none;
    tl_orrery_observer found =
        has_observer ? tl_orrery_find_observer(params, &model, frame) : (tl_orrery_observer){0};
    const tl_orrery_observer *observer = has_observer ? &found : NULL;
    tl_orrery_place_camera(params, observer, 1, model.reach, frame);
    if (frame->ignores_depth && tl_has(params, "show", "cure"))
        add_depth_test_inset(frame);
    else if (tl_has(params, "show", "phase") && !tl_has(params, "view", "look"))
        tl_orrery_add_close_view(&model, observer, frame);
    if (observer)
        tl_orrery_mark_observer(observer, frame);
    add_names_and_axis(params, frame);
    (is_precise ? tl_precise_orrery_aids : tl_textbook_orrery_aids)(params, frame);
}

/* Lists the Moon's phases and the eclipses that the user can jump to. The textbook model has no
 * eclipses, so a jump to an eclipse also switches to the precise model. */
static int list_moments(const tl_params *params, double time, tl_moment moments[TL_MAX_MOMENTS]) {
    static const char *const labels[] = {"Next new Moon",          "Next first quarter",
                                         "Next full Moon",         "Next last quarter",
                                         "Next solar eclipse",     "Next lunar eclipse",
                                         "Previous solar eclipse", "Previous lunar eclipse"};
    if (!tl_get(params, "src")->is_none)
        return 0;
    bool is_precise = tl_has(params, "model", "precise");
    double times[TL_COUNT(labels)] = {0};
    tl_moon_phase phase = {time};
    for (int i = 0; i < 4; i++) {
        phase = is_precise
                    ? tl_find_moon_phase(phase.time, TL_NEXT)
                    : (tl_moon_phase){tl_textbook_next_phase(params, time, i), (tl_quarter)i};
        times[phase.quarter] = phase.time;
        tl_search way = i < 2 ? TL_NEXT : TL_PREVIOUS;
        times[4 + i] = (i % 2 ? tl_find_lunar_eclipse : tl_find_solar_eclipse)(time, way).time;
    }
    int count = 0;
    for (int i = 0; i < TL_COUNT(labels); i++)
        if (times[i] >= TL_FIRST_UNIX && times[i] <= TL_LAST_UNIX)
            moments[count++] =
                (tl_moment){labels[i], round(times[i]), i < 4 ? NULL : "model", "precise"};
    return count;
}

/* Moves the overview camera so that the effect of a change is visible. When the distances
 * change, the camera moves only if the orbits would no longer suit the picture's size. The user
 * can therefore watch the orbits grow and shrink. */
static void imply_camera(const tl_params *params, uint64_t given, tl_changes *changes) {
    const double *before = tl_get(params, "camera")->numbers;
    double camera[3] = {before[0], before[1], before[2]};
    bool inherits = tl_has(params, "sizes", "inherited") && tl_has(params, "model", "textbook");
    double reach = (tl_number(params, "earth-distance") + tl_number(params, "moon-distance")) *
                   (inherits ? TL_ORRERY_SUN_RADIUS : 1);
    double fit = round(3 * fmax(reach, 3));
    if (tl_is_among(params, given, "earth-distance") || tl_is_among(params, given, "moon-distance"))
        camera[2] = tl_clamp(camera[2], round(0.9 * fit), 3 * fit);
    if (tl_is_replaced(params, "sizes"))
        camera[2] = fit;
    bool loses_depth = tl_is_among(params, given, "depth-test") && !tl_is_on(params, "depth-test");
    camera[1] = loses_depth ? 3 : camera[1];
    if (camera[1] != before[1] || camera[2] != before[2])
        tl_change(changes, "camera", camera, 3);
    if (loses_depth)
        tl_set_cause(changes, 0, "depth-test");
}

static void imply(const tl_params *params, uint64_t given, double time, tl_changes *changes) {
    (void)time;
    const tl_value *src = tl_get(params, "src");
    if (src->is_none && tl_has(params, "view", "overview") && !tl_is_among(params, given, "camera"))
        imply_camera(params, given, changes);
    /* The example of the eight planets needs a higher speed than other systems, or their motion
     * would be too slow to see. */
    int first = changes->count;
    if (src->options && tl_is_among(params, given, "src") && !tl_is_among(params, given, "speed") &&
        tl_number(params, "speed") != 0)
        tl_change(changes, "speed",
                  (double[]){(tl_has(params, "src", "planets") ? 30 : 1) * TL_DAY_S}, 1);
    tl_set_cause(changes, first, "src");
}

const tl_scene tl_scene_orrery = {
    .name = "orrery",
    .title = "Sun, Earth and Moon as a scene graph",
    .moments_label = "Moon",
    .params = parameters,
    .param_count = TL_COUNT(parameters),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .capacity = {.nodes = TL_ORRERY_NODES, .solids = 5, .segments = 1200, .marks = 18},
    .inset_capacity = {.solids = 3, .marks = 1},
    .reader = &tl_user_system_reader,
    .asset_files = TL_FILES(TL_EARTH_MAP_FILES, "moon.jpg", "moon-small.jpg"),
    .cache_size = sizeof(tl_eclipse), /* The eclipse that a caption last named. */
    .evaluate = evaluate,
    .pick = tl_orrery_pick_observer,
    .also_selects = true,
    .show_observer = tl_orrery_show_observer,
    .imply = imply,
    .moments = list_moments,
};
