/* Scene `earth`: day, night, the seasons and satellites. */
#include "scenes/earth/satellites/satellites.h"

#include "sim/calendar.h"

// clang-format off
#define PHONG_COLOUR(node, heading, term, title, value, meaning)                                   \
    {.name = node "-" term, .label = (title), .group = (heading), .when = "look=classic",          \
     .type = TL_COLOUR, .initial = (value), .help = TL_PARAM_HELP("Classic look: " meaning)}

#define PHONG_PARAMS(node, heading, ambient, diffuse, specular, emissive)                          \
    PHONG_COLOUR(node, heading, "ambient", "Ambient", ambient, "share of ambient light returned"), \
    PHONG_COLOUR(node, heading, "diffuse", "Diffuse", diffuse, "share of sunlight scattered"),     \
    PHONG_COLOUR(node, heading, "specular", "Specular", specular, "colour of the highlight"),      \
    PHONG_COLOUR(node, heading, "emissive", "Emissive", emissive, "light of its own"),             \
    {.name = node "-shininess", .label = "Shininess", .group = (heading), .when = "look=classic",  \
     .type = TL_NUMBER, .min = 1, .max = 1000, .logarithmic = true, .initial = "32",               \
     .help = TL_PARAM_HELP("Classic look: exponent of the highlight; higher is tighter")}

#define SATELLITES .panel = "satellites"
#define TURN(angle) {.name = (angle), .min = -360, .max = 360, .wraps = true}

static const tl_param parameters[] = {
    TL_CALENDAR_PARAMS("1"),
    TL_CAMERA_PARAM("55,18,4.1", TL_NEAREST_EYE, TL_FARTHEST_EYE),
    {.name = "model", .label = "Sun model", .group = "View", .type = TL_CHOICE, .keeps_eye = true,
     .options = TL_OPTIONS({"precise", "Precise"}, {"textbook", "Textbook", "simple"}),
     .initial = "precise",
     .help = TL_PARAM_HELP("Where spin and tilt come from: "
                           "the apparent Sun, or two short formulas")},
    {.name = "look", .label = "Look", .group = "View", .type = TL_CHOICE,
     .options = TL_OPTIONS({"real", "Real"}, {"classic", "Classic", "phong"}), .initial = "real",
     .help = TL_PARAM_HELP("Linear light with atmosphere, "
                           "city lights and stars, or plain Phong shading")},
    {.name = "frame", .label = "Hold still", .group = "View", .type = TL_CHOICE, .keeps_eye = true,
     .options = TL_OPTIONS({"sun", "Sun"}, {"earth", "Earth"}, {"stars", "Stars"}),
     .initial = "sun", .help = TL_PARAM_HELP("What the camera holds still")},
    TL_OBSERVER_PARAM("View", NULL, "A town, or a latitude and longitude with north and east positive; or click on the globe"),
    TL_ZONE_PARAM("View"),
    {.name = "show", .label = "Teaching aids", .group = "Teaching aids", .type = TL_LIST,
     .options = TL_OPTIONS({"axis", "Axis"}, {"equator", "Equator"},
                           {"tropics", "Tropics, polar circles", "polar-circles"},
                           {"graticule", "Graticule", "grid"},
                           {"ecliptic", "Ecliptic plane"}, {"terminator", "Terminator"},
                           {"subsolar", "Subsolar point"}, {"analemma", "Analemma"},
                           {"textbook-error", "Textbook error"}, {"wireframe", "Wireframe"},
                           {"normals", "Normals"}, {"shadow-edges", "Shadow edges"}),
     .initial = "none", .help = TL_PARAM_HELP("Lines and marks drawn over the globe")},
    PHONG_PARAMS("earth", "Earth's material", "1", "1", "0.25", "0"),
    {.name = "inclination", .label = "Inclination", .group = "Cube", .type = TL_NUMBER,
     .min = -180, .max = 180, .unit = "°", .initial = "45",
     .help = TL_PARAM_HELP("Tilt of the cube's orbit about the X axis")},
    {.name = "cube-altitude", .label = "Altitude", .group = "Cube", .type = TL_NUMBER,
     .min = 0, .max = 400000, .logarithmic = true, .unit = "km", .initial = "400",
     .help = TL_PARAM_HELP("Height of the cube above the ground")},
    {.name = "cube-period", .label = "Period", .group = "Cube", .type = TL_NUMBER,
     .min = 1, .max = 1e7, .logarithmic = true, .unit = "s", .initial = "5400",
     .help = TL_PARAM_HELP("Time of one orbit")},
    {.name = "cube-scale", .label = "Size", .group = "Cube", .type = TL_NUMBER,
     .min = 0, .max = 1000, .logarithmic = true, .unit = "×", .initial = "1",
     .help = TL_PARAM_HELP("Size of the cube; at 1 its edge is 50 km")},
    {.name = "cube-texture", .label = "Logo", .group = "Cube", .type = TL_PICTURE,
     .help = TL_PARAM_HELP("A picture for the cube's faces, in place of Tellurion's logo")},
    {.name = "cube-guide", .label = "Orbit line and marker", .group = "Cube",
     .type = TL_SWITCH, .initial = "on", .may_be_implied = true,
     .help = TL_PARAM_HELP("Helps to find the cube at its true size")},
    PHONG_PARAMS("cube", "Cube's material", "0", "0", "0", "1"),
    {.name = "orbit", .label = "Orbit lab", SATELLITES, .type = TL_VECTOR, .implies = true,
     .parts = TL_PARTS({.name = "a_km", .min = 6378, .max = 400000}, {.name = "e", .max = 0.99},
                       {.name = "i", .max = 180}, TURN("raan"), TURN("argp"), TURN("mean_anomaly")),
     .options = TL_OPTIONS({"station", "Space station", "iss"},
                           {"sun-synchronous", "Sun-synchronous", "sso"},
                           {"gps", "GPS constellation"}, {"geostationary", "Geostationary", "geo"},
                           {"molniya", "Molniya"}),
     .help = TL_PARAM_HELP("An orbit by its six elements, "
                           "with the angles in degrees; or a preset")},
    {.name = "orbit-epoch", .label = "Epoch", SATELLITES, .type = TL_INSTANT,
     .help = TL_PARAM_HELP("When those elements hold; if not given, "
                           "the time at which the orbit is set")},
    {.name = "orbit-j2", .label = "J2 drift", SATELLITES, .type = TL_SWITCH, .initial = "off",
     .help = TL_PARAM_HELP("The Earth's bulge turns the orbit's node and perigee")},
    {.name = "orbit-show", .label = "On the orbit", SATELLITES, .type = TL_LIST,
     .options = TL_OPTIONS({"elements", "Elements"}, {"areas", "Equal areas", "kepler"}),
     .initial = "elements", .help = TL_PARAM_HELP("What is drawn on the lab's orbit")},
    {.name = "orbit-planes", .label = "Planes", SATELLITES, .type = TL_NUMBER, .is_whole = true,
     .min = 1, .max = 8, .initial = "1",
     .help = TL_PARAM_HELP("Copies of the orbit, evenly round the equator")},
    {.name = "orbit-slots", .label = "In a plane", SATELLITES, .type = TL_NUMBER, .is_whole = true,
     .min = 1, .max = 12, .initial = "1",
     .help = TL_PARAM_HELP("Satellites on each copy of the orbit")},
    {.name = "src", .label = "Catalogue", SATELLITES, .type = TL_FILE, .implies = true,
     .takes_several = true, .options = TL_OPTIONS({"sample", "Sample of 2022", .file = "satellites-sample.txt"}),
     .if_refused = "CelesTrak answers 403 to repeated downloads of a file, such as a class "
                   "makes. Download it once, put the copy beside your page, and name that.",
     .help = TL_PARAM_HELP("Satellites as TLE or OMM, with | between several files; "
                           "the sample moves the clock to its date")},
    {.name = "search", .label = "Search", SATELLITES, .when = "src", .type = TL_TEXT,
     .help = TL_PARAM_HELP("Shows only the objects with this in their name, or with this number")},
    {.name = "orbit-class", .label = "Orbit classes", SATELLITES, .type = TL_LIST,
     .options = TL_OPTIONS({"leo", "Low", "low"}, {"meo", "Medium", "medium"},
                           {"geo", "Geosynchronous", "gso"},
                           {"heo", "Elliptical or high", "elliptical"}),
     .initial = "all", .help = TL_PARAM_HELP("The classes of orbit that show")},
    {.name = "satellite", .label = "Satellite", SATELLITES, .when = "src", .type = TL_TEXT,
     .help = TL_PARAM_HELP("The selected object, by its number or whole name; or click on it")},
    {.name = "satellite-show", .label = "For the satellite", SATELLITES, .type = TL_LIST,
     .options = TL_OPTIONS({"orbit", "Orbit"}, {"track", "Ground track", "ground-track"},
                           {"footprint", "Footprint"}),
     .initial = "all",
     .help = TL_PARAM_HELP("What is drawn for the selected satellite, or else for the lab's")},
    {.name = "follow", .label = "Follow", SATELLITES, .type = TL_SWITCH, .initial = "off",
     .is_camera_mode = true,
     .help = TL_PARAM_HELP("That satellite is the camera's target; yaw 0 is behind it, "
                           "and pitch runs from the Earth's edge at 0 to above it at 90")},
    {.name = "map", .label = "Flat map", SATELLITES, .type = TL_CHOICE,
     .options = TL_OPTIONS({"off", "Off", "none"}, {"small", "Small", "on"}, {"large", "Large"}),
     .initial = "small",
     .help = TL_PARAM_HELP("That satellite on a day-and-night map: in a corner, or alone")},
    TL_INTERFACE_PARAMS({"satellites", "Satellites"}, {"share", "Share"}),
};
// clang-format on

static const tl_readout readouts[] = {
    {"subsolar_lat_deg", "Subsolar latitude", NULL, 3, .unit = "°"},
    {"subsolar_lon_deg", "Subsolar longitude", NULL, 3, .unit = "°"},
    {"equation_of_time_min", "Equation of time", NULL, 2, .unit = "min"},
    {"textbook_error_km", "Textbook error", NULL, 0, .unit = "km"},
    {"sun_altitude_deg", "Sun's altitude", "observer", 2, .unit = "°"},
    {"sun_azimuth_deg", "Sun's azimuth", "observer", 2, .unit = "°"},
    {"noon_altitude_deg", "Altitude at noon", "observer", 2, .unit = "°"},
    {"sunrise_unix", "Sunrise", "observer", 0, .style = TL_AS_TIME_OF_DAY},
    {"sunset_unix", "Sunset", "observer", 0, .style = TL_AS_TIME_OF_DAY},
    {"day_length_h", "Day length", "observer", 2, .unit = "h", .style = TL_AS_HOURS_MINUTES},
    {"satellite_altitude_km", "Altitude", NULL, 1, SATELLITES, .unit = "km"},
    {"satellite_speed_km_s", "Speed", NULL, 3, SATELLITES, .unit = "km/s"},
    {"satellite_period_min", "Period", NULL, 2, SATELLITES, .unit = "min"},
    {"satellite_inclination_deg", "Inclination", NULL, 2, SATELLITES, .unit = "°"},
    {"satellite_apogee_km", "Mean apogee", NULL, 0, SATELLITES, .unit = "km"},
    {"satellite_perigee_km", "Mean perigee", NULL, 0, SATELLITES, .unit = "km"},
    {"satellite_lat_deg", "Latitude", NULL, 2, SATELLITES, .unit = "°"},
    {"satellite_lon_deg", "Longitude", NULL, 2, SATELLITES, .unit = "°"},
    {"satellite_sunlit_fraction", "Sunlight", NULL, 2, SATELLITES, .style = TL_AS_PERCENT},
    {"satellite_age_d", "Age of elements", NULL, 1, SATELLITES, .unit = "d"},
    {"satellite_elevation_deg", "Elevation", NULL, 1, SATELLITES, .unit = "°"},
    {"satellite_azimuth_deg", "Azimuth", NULL, 1, SATELLITES, .unit = "°"},
    {"satellite_range_km", "Range", NULL, 0, SATELLITES, .unit = "km"},
    {"orbit_node_deg", "Node Ω now", NULL, 2, SATELLITES, .unit = "°"},
    {"orbit_perigee_deg", "Perigee ω now", NULL, 2, SATELLITES, .unit = "°"},
    {"orbit_true_anomaly_deg", "True anomaly ν", NULL, 1, SATELLITES, .unit = "°"},
    {"orbit_node_drift_deg_d", "Drift of node", NULL, 4, SATELLITES, .unit = "°/d"},
    {"orbit_perigee_drift_deg_d", "Drift of perigee", NULL, 4, SATELLITES, .unit = "°/d"},
    {"catalogue_count", "Objects", NULL, 0, SATELLITES},
    {"catalogue_shown_count", "Shown", NULL, 0, SATELLITES},
    {"catalogue_warning_count", "Warnings", NULL, 0, SATELLITES},
    /* A new read-out goes last, so that the columns of a CSV file keep their places. */
    {"sun_distance_au", "Sun's distance", NULL, 5, .unit = "au"},
};

static const tl_plot plots[] = {
    {"sun_altitude_deg", "Sun's altitude over the day", "°", "observer", -90, 90, 45,
     tl_earth_plot_altitude},
    {"day_length_h", "Day length over the year", "h", "observer", 0, 24, 6,
     tl_earth_plot_day_length},
};

static void evaluate_light(const tl_params *params, tl_frame *frame) {
    tl_earth_pose pose = tl_earth_begin_frame(params, frame);
    tl_earth_add_bodies(params, &pose, frame);
    tl_earth_add_observer(params, &pose, frame);
    tl_earth_add_aids(params, &pose, frame);
}

static int list_seasons(const tl_params *params, double time, tl_moment moments[TL_MAX_MOMENTS]) {
    static const char *const names[] = {"March equinox", "June solstice", "September equinox",
                                        "December solstice"};
    int year = tl_date_from_unix(time + tl_zone_offset_s(params, time)).year;
    for (int i = 0; i < TL_COUNT(names); i++)
        moments[i] = (tl_moment){names[i], round(tl_earth_model(params)->season_start(year, i))};
    return TL_COUNT(names);
}

static const char *const asset_files[] = {TL_EARTH_MAP_FILES, "logo.png", NULL};

#define BOTH_FORMS                                                                                 \
    .name = "earth", .title = "The Earth, lit by the Sun", .params = parameters,                   \
    .param_count = TL_COUNT(parameters), .readouts = readouts,                                     \
    .readout_count = TL_COUNT(readouts), .plots = plots, .plot_count = TL_COUNT(plots),            \
    .asset_files = asset_files, .moments = list_seasons, .moments_label = "Seasons",               \
    .show_observer = tl_earth_show_observer,                                                       \
    .observer_hint = "Click on the globe for sunrise, sunset and day length there."

const tl_scene tl_light_scene_earth = {
    BOTH_FORMS,
    .capacity = {.nodes = 2, .solids = 3, .segments = 4608, .marks = 24},
    .inset_capacity = {.solids = 1, .marks = 1},
    .evaluate = evaluate_light,
    .pick = tl_earth_pick_observer,
};

const tl_scene tl_scene_earth = {
    BOTH_FORMS,
    .capacity = {.nodes = 3, .solids = 4, .segments = 7424, .triangles = 320, .marks = 144},
    .inset_capacity = {.solids = 1, .segments = 1600, .marks = 116},
    .reader = &tl_catalogue_layer_reader,
    .evaluate = tl_satellites_evaluate,
    .pick = tl_satellites_pick,
    .pick_inset = tl_map_pick,
    .retract = tl_satellites_retract,
    .imply = tl_satellites_imply,
    .report = tl_satellites_report,
};
