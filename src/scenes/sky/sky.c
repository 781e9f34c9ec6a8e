/* Scene `sky`: the Sun, Moon, planets and stars, from any place on Earth. */
#include "scenes/sky/sky.h"

#include "base/macros.h"
#include "scenes/earth/maps.h"
#include "scenes/figures.h"
#include "sim/calendar.h"

#include <stdio.h>

#define GREENWICH "51.48,0"

// clang-format off
static const tl_param parameters[] = {
    TL_CALENDAR_PARAMS("1"),
    {.name = "time-step", .label = "Step", .panel = "time", .type = TL_CHOICE, .initial = "free",
     .options = TL_OPTIONS({"free", "Any step", "off"}, {"solar-day", "Solar days", "solar"},
                           {"sidereal-day", "Sidereal days", "sidereal"}),
     .help = "The step buttons, and speeds from 6 hours a second, move by whole days of this kind"},
    TL_OBSERVER_PARAM("View", GREENWICH, "A town, or a latitude and longitude; Greenwich if not given"),
    TL_ZONE_PARAM("View"),
    {.name = "place-name", .label = "Name of the place", .type = TL_TEXT, .may_be_implied = true,
     .help = TL_PARAM_HELP("The name that the picture gives the observer's place; a town sets it")},
    {.name = "view", .label = "View", .group = "View", .type = TL_CHOICE, .initial = "ground",
     .options = TL_OPTIONS({"ground", "Ground", "horizon"}, {"dome", "Dome", "sphere"},
                           {"chart", "Chart", "map"}),
     .help = TL_PARAM_HELP("Standing there, the celestial sphere from outside, "
                           "or the whole sky on white")},
    {.name = "target", .label = "Target", .group = "View", .type = TL_TEXT, .implies = true,
     .help = TL_PARAM_HELP("The body or star that the read-outs describe, "
                           "by its name; or click on it")},
    {.name = "follow", .label = "Follow the target", .group = "View", .type = TL_SWITCH,
     .initial = "on", .when = "view=ground target", .is_camera_mode = true, .may_be_implied = true,
     .help = TL_PARAM_HELP("Keeps the target at the centre; "
                           "giving a direction to look in turns this off")},
    {.name = "field", .label = "Field of view", .group = "View", .type = TL_NUMBER,
     .min = TL_NARROWEST_FIELD, .max = TL_WIDEST_FIELD, .logarithmic = true, .unit = "°",
     .initial = "90", .when = "view=ground", .is_steered = true,
     .help = TL_PARAM_HELP("The angle across the picture's shorter side")},
    {.name = "frame", .label = "Hold still", .group = "View", .type = TL_CHOICE,
     .options = TL_OPTIONS({"horizon", "Horizon", "ground"}, {"stars", "Stars"}),
     .initial = "horizon", .help = TL_PARAM_HELP("What the camera holds still")},
    {.name = "direction", .label = "Direction", .type = TL_VECTOR, .unit = "°", .is_steered = true,
     .implies = true,
     .parts = TL_PARTS({.name = "azimuth", .min = -360, .max = 360, .wraps = true},
                       {.name = "altitude", .min = -90, .max = 90}),
     .help = TL_PARAM_HELP("Where the ground view looks; "
                           "right ascension and declination if it holds the stars still")},
    {.name = "camera", .label = "Camera", .type = TL_VECTOR, .initial = "118,20,3",
     .parts = TL_ORBIT_PARTS(1, 6),
     .help = TL_PARAM_HELP("The eye that sees the dome; yaw 0 is on the side toward the equator")},
    {.name = "chart", .label = "Chart", .type = TL_VECTOR, .initial = "0,0,1", .is_steered = true,
     .parts = TL_PARTS({.name = "x", .min = -1, .max = 1}, {.name = "y", .min = -1, .max = 1},
                       {.name = "zoom", .min = 1, .max = 20}),
     .help = TL_PARAM_HELP("The point of the chart that is at the picture's centre, "
                           "and the chart's zoom")},
    {.name = "show", .label = "Teaching aids", .group = "Teaching aids", .type = TL_LIST,
     .options = TL_OPTIONS({"constellations", "Constellations"},
                           {"constellation-names", "Their names"}, {"star-names", "Star names"},
                           {"milky-way", "Milky Way", "galaxy"},
                           {"horizontal-grid", "Altitude, azimuth", "altaz"},
                           {"equatorial-grid", "Equatorial grid", "radec"},
                           {"meridian", "Meridian"},
                           {"equator", "Celestial equator", "celestial-equator"},
                           {"ecliptic", "Ecliptic"}, {"solstices", "Sun at the solstices", "sun-arcs"},
                           {"equinox", "Sun at the equinoxes"}, {"today", "Sun today", "sun-path"},
                           {"analemma", "Analemma"}, {"star-trails", "Star trails"},
                           {"trail", "Target's trail", "path"}),
     .initial = "constellations,star-names,milky-way",
     .help = TL_PARAM_HELP("Lines and names drawn on the sky")},
    {.name = "trail-days", .label = "Target's trail", .group = "Teaching aids", .type = TL_NUMBER,
     .min = 1, .max = 1500, .logarithmic = true, .unit = "d", .when = "show=trail",
     .help = TL_PARAM_HELP("How far the trail reaches before and after now; "
                           "at most 14 days for the Moon and 370 for Mercury")},
    {.name = "exposure", .label = "Star trails", .group = "Teaching aids", .type = TL_NUMBER,
     .min = 0.1, .max = 24, .logarithmic = true, .unit = "h", .initial = "2",
     .when = "show=star-trails",
     .help = TL_PARAM_HELP("The time that the star trails cover, up to now")},
    {.name = "ground", .label = "Ground", .group = "Surroundings", .type = TL_SWITCH,
     .initial = "on", .help = TL_PARAM_HELP("The ground hides what is below the horizon")},
    {.name = "atmosphere", .label = "Atmosphere", .group = "Surroundings", .type = TL_SWITCH,
     .initial = "on", .when = "view=ground",
     .help = TL_PARAM_HELP("Daylight, twilight, refraction and the dimming of low stars")},
    {.name = "stars", .label = "Stars", .group = "Surroundings", .type = TL_SWITCH, .initial = "on",
     .help = TL_PARAM_HELP("The stars, with their names and constellations")},
    {.name = "planets", .label = "Moon and planets", .group = "Surroundings", .type = TL_SWITCH,
     .initial = "on",
     .help = TL_PARAM_HELP("The Moon and the planets; the Sun and the target always show")},
    {.name = "enlarge", .label = "Sun and Moon", .group = "Surroundings", .type = TL_NUMBER,
     .min = 1, .max = 20, .unit = "×", .initial = "1", .when = "view=ground",
     .help = TL_PARAM_HELP("Draws the Sun and Moon larger than they are, "
                           "except near an eclipse of the Sun")},
    {.name = "inset", .label = "View from space", .group = "Surroundings", .type = TL_SWITCH,
     .initial = "on", .when = "view=ground|dome",
     .help = TL_PARAM_HELP("The same moment from space, "
                           "with the observer and their horizon on the globe")},
    {.name = "src", .label = "Star catalogue", .type = TL_FILE,
     .help = TL_PARAM_HELP("Stars and constellations in place of those that ship")},
    TL_INTERFACE_PARAMS({"share", "Share"}),
};

#define CLOCK(condition) (condition), .style = TL_AS_TIME_OF_DAY
#define CONTACT NULL, .style = TL_AS_TIME_WITH_SECONDS, .is_occasional = true
// clang-format on

static const tl_readout readouts[] = {
    {"target_altitude_deg", "Target's altitude", "target", 2, .unit = "°"},
    {"target_azimuth_deg", "Target's azimuth", "target", 2, .unit = "°"},
    {"target_ra_deg", "Right ascension", "target", 3, .unit = "°"},
    {"target_dec_deg", "Declination", "target", 3, .unit = "°"},
    {"target_hour_angle_h", "Hour angle", "target", 2, .unit = "h"},
    {"target_rise_unix", "Rises", CLOCK("target")},
    {"target_transit_unix", "Transits", CLOCK("target")},
    {"target_set_unix", "Sets", CLOCK("target")},
    {"target_distance_au", "Distance", "target", 5, .unit = "au", .is_occasional = true},
    {"target_magnitude", "Magnitude", "target", 1},
    {"target_illuminated_fraction", "Lit part", "target", 2, .style = TL_AS_PERCENT,
     .is_occasional = true},
    {"target_diameter_arcsec", "Angular diameter", "target", 1, .unit = "″", .is_occasional = true},
    {"target_elongation_deg", "Angle from the Sun", "target", 1, .unit = "°"},
    {"ring_tilt_deg", "Tilt of the rings", "target", 1, .unit = "°", .is_occasional = true},
    {"sidereal_time_h", "Sidereal time", NULL, 4, .unit = "h", .style = TL_AS_HOURS_MINUTES},
    {"solar_time_h", "Sundial time", NULL, 4, .unit = "h", .style = TL_AS_HOURS_MINUTES},
    {"sun_altitude_deg", "Sun's altitude", NULL, 2, .unit = "°"},
    {"eclipse_obscuration", "Sun covered", NULL, 3, .style = TL_AS_PERCENT},
    {"eclipse_c1_unix", "First contact", CONTACT},
    {"eclipse_c2_unix", "Second contact", CONTACT},
    {"eclipse_c3_unix", "Third contact", CONTACT},
    {"eclipse_c4_unix", "Fourth contact", CONTACT},
    {"lunar_eclipse_p1_unix", "Enters the penumbra", CONTACT},
    {"lunar_eclipse_u1_unix", "Enters the umbra", CONTACT},
    {"lunar_eclipse_u2_unix", "Totality begins", CONTACT},
    {"lunar_eclipse_u3_unix", "Totality ends", CONTACT},
    {"lunar_eclipse_u4_unix", "Leaves the umbra", CONTACT},
    {"lunar_eclipse_p4_unix", "Leaves the penumbra", CONTACT},
};

static const tl_plot plots[] = {{"target_altitude_deg", "Target's altitude over the day", "°",
                                 "target", -90, 90, 45, tl_sky_plot_altitude}};

/* The caption names the place, and on a chart also the time, which a printed page would lack. */
static void add_caption(const tl_sky *sky) {
    const double *place = tl_get(sky->params, "observer")->numbers;
    tl_colour colour = tl_sky_ink(sky, (tl_colour){0.85F, 0.88F, 0.92F, 1});
    char text[32];
    bool is_german = tl_sky_language(sky->params) == TL_IN_GERMAN;
    snprintf(text, sizeof text, "%.1f° %c  %.1f° %c", fabs(place[0]), place[0] < 0 ? 'S' : 'N',
             fabs(place[1]),
             place[1] < 0 ? 'W'
             : is_german  ? 'O'
                          : 'E');
    for (char *c = text; is_german && *c; c++)
        *c = (char)(*c == '.' ? ',' : *c);
    const char *name = tl_get(sky->params, "place-name")->text;
    bool is_greenwich = !*name && place[0] == 51.48 && place[1] == 0;
    tl_add_caption(sky->frame, is_greenwich ? "Greenwich" : name, text, colour);
    sky->frame->marks[sky->frame->count.marks - 1].is_verbatim = !is_greenwich;
    if (sky->view != TL_CHART_VIEW)
        return;
    double offset = tl_zone_offset_s(sky->params, sky->frame->time);
    tl_timestamp local = tl_format_time(sky->frame->time + offset);
    int minutes = (int)fabs(offset / 60);
    snprintf(text, sizeof text, offset != 0 ? "%.10s %.5s UTC%c%02d:%02d" : "%.10s %.5s UTC",
             local.text, local.text + 11, offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    tl_add_caption(sky->frame, "", text, colour);
}

/* The nodes are the three frames of spherical astronomy, for the inspector. */
static void add_nodes(const tl_sky *sky) {
    const tl_node *horizon =
        tl_add_node(sky->frame, "horizon", NULL, sky->celestial->projection.view_from_horizon);
    const tl_node *equator =
        tl_add_node(sky->frame, "equator", horizon, sky->viewpoint.horizon_from_equator);
    tl_add_node(sky->frame, "ecliptic", equator, tl_rotation_z(sky->viewpoint.sun.obliquity));
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    tl_sky_cache *cache = params->cache;
    tl_sky sky = tl_sky_observe(params, frame->time, &cache->celestial);
    sky.frame = frame;
    frame->celestial = sky.celestial;
    frame->camera = (tl_camera){
        .pose = tl_translation((tl_vec3){0, 0, 10}), .flat_span = 1, .near = 1, .far = 20};
    frame->backdrop = sky.is_on_paper            ? (tl_colour){1, 1, 1, 1}
                      : sky.view == TL_DOME_VIEW ? (tl_colour){0.025F, 0.032F, 0.055F, 1}
                                                 : (tl_colour){0, 0, 0, 1};
    frame->keeps_backdrop = !sky.is_on_paper && sky.view != TL_DOME_VIEW;
    add_nodes(&sky);
    tl_sky_add_light(&sky);
    tl_sky_add_readouts(&sky);

    /* Where labels or lines compete for space, those that are added first win. */
    add_caption(&sky);
    tl_sky_mark_target(&sky);
    tl_sky_add_season_arcs(&sky);
    tl_sky_add_bodies(&sky);
    tl_sky_add_horizon(&sky);
    tl_sky_add_trail(&sky);
    tl_sky_add_sun_paths(&sky);
    tl_sky_add_great_circles(&sky);
    tl_sky_add_grids(&sky);
    if (sky.celestial->catalogue && sky.celestial->has_stars)
        tl_sky_add_stars(&sky);
    if (tl_is_on(params, "inset") && sky.view != TL_CHART_VIEW)
        tl_sky_add_inset(&sky);
}

/* A town sets `place-name`. Giving a `direction` turns `follow` off, and choosing a `target` on
 * screen turns it on. A jump to a phase or an eclipse also zooms in far enough to show it. */
static void imply(const tl_params *params, uint64_t given, double time, tl_changes *changes) {
    (void)time;
    if (tl_is_among(params, given, "observer") && !tl_is_among(params, given, "place-name"))
        tl_change_text(changes, "place-name", tl_get(params, "observer")->town.name);
    if (tl_is_among(params, given, "follow"))
        return;
    bool has_new_target = params->change.is_on_screen && tl_is_among(params, given, "target");
    if (tl_is_among(params, given, "direction") && !tl_get(params, "direction")->is_none)
        tl_change_text(changes, "follow", "off");
    else if (has_new_target)
        tl_change_text(changes, "follow", "on");
    double field = tl_number(params, "field");
    if (has_new_target && tl_is_among(params, given, "time") &&
        tl_sky_find_target(params).object.body <= TL_MOON && (field > 10 || field < 0.6))
        tl_change_text(changes, "field", "2");
}

static double step_s(const tl_params *params) {
    static const double steps[] = {0, TL_DAY_S, TL_SIDEREAL_DAY_S};
    return steps[tl_choice(params, "time-step")];
}

const tl_scene tl_scene_sky = {
    .name = "sky",
    .title = "The sky from a place on Earth",
    .moments_label = "Next",
    .params = parameters,
    .param_count = TL_COUNT(parameters),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .plots = plots,
    .plot_count = TL_COUNT(plots),
    .capacity = {.nodes = 3, .segments = 16000, .marks = 500},
    .inset_capacity = {.solids = 2, .segments = 64, .marks = 4},
    .reader = &tl_sky_reader,
    .asset_files = TL_FILES("sky.bin", "milky-way.jpg", "moon.jpg", "moon-small.jpg",
                            TL_SMALL_EARTH_MAP_FILES),
    .cache_size = sizeof(tl_sky_cache),
    .clock = {.varying_step_s = step_s},
    .evaluate = evaluate,
    .pick = tl_sky_pick,
    .steer = tl_sky_steer,
    .imply = imply,
    .transition = tl_sky_transition,
    .report = tl_sky_list_targets,
    .moments = tl_sky_list_moments,
};
