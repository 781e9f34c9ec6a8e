/* The preset orbits, and the other settings that change when the user chooses a preset or loads
 * a catalogue. A preset is computed for the time at which it is chosen, so it never goes out of
 * date. */
#include "scenes/earth/satellites/satellites.h"

#include "formats/time_text.h"
#include "sim/teme.h"

/* Choosing the sample catalogue moves the clock to this time, 2022-02-22 18:00 UTC, which is near
 * the epochs of its elements. */
#define SAMPLE_UNIX 1645552800.0
#define SIDEREAL_DAY_S 86164.0905
#define TROPICAL_YEAR_S (365.2422 * TL_DAY_S)

/* The presets, in the order of the options of the parameter `orbit`. */
enum { STATION, SUN_SYNCHRONOUS, GPS, GEOSTATIONARY, MOLNIYA };

typedef struct {
    double elements[6]; /* In the order and units of the parameter `orbit`. */
    double has_j2, planes, slots;
    /* The camera is placed this many degrees east of the Sun, so that the orbit is not seen
     * edge-on. */
    double eye_deg;
} preset;

/* Returns the inclination at which the Earth's oblateness (J2) turns a circular orbit's plane
 * once a year. */
static double sun_synchronous_deg(double a_km) {
    tl_kepler equatorial = {.a_km = a_km, .has_j2 = true};
    return acos(TL_TURN / TROPICAL_YEAR_S / tl_kepler_rates_of(&equatorial).node) / TL_DEGREE;
}

static preset preset_at(int which, double time) {
    double greenwich = tl_teme_sidereal_time(time) / TL_DEGREE;
    /* The mean Sun's right ascension, in degrees. The mean Sun is over Greenwich at 12:00 UTC, and
     * moves west by 360° a day. */
    double mean_sun = greenwich + 180 - tl_phase(time, TL_DAY_S) / TL_DEGREE;
    double half_day_km = tl_kepler_size_km(SIDEREAL_DAY_S / 2);
    double high_km = TL_WGS84_EQUATOR_KM + 700;
    switch (which) {
    case STATION:
        return (preset){
            {TL_WGS84_EQUATOR_KM + 418, 0.0005, 51.64, mean_sun + 40, 30, 35}, true, 1, 1, 25};
    case SUN_SYNCHRONOUS: { /* It crosses the equator southward at 10:30 local mean time. */
        double inclination = sun_synchronous_deg(high_km);
        return (preset){{high_km, 0.001, inclination, mean_sun + 157.5, 45, 20}, true, 1, 1, 95};
    }
    case GPS:
        return (preset){{half_day_km, 0, 55, mean_sun + 70, 0, 50}, false, 6, 4, 30};
    case GEOSTATIONARY: /* over longitude 0° */
        return (preset){
            {tl_kepler_size_km(SIDEREAL_DAY_S), 0, 0, 0, 0, greenwich}, false, 1, 1, 30};
    default: /* Molniya. At its inclination of 63.4°, J2 does not move the perigee. */
        return (preset){
            {26556, 0.72, acos(sqrt(0.2)) / TL_DEGREE, mean_sun + 95, 270, 70}, true, 1, 1, 30};
    }
}

double tl_distance_to_fit(double apogee_radius_km) {
    double distance =
        1.18 * apogee_radius_km / TL_EARTH_RADIUS_KM / sin(TL_EARTH_FIELD_OF_VIEW / 2);
    return tl_clamp(round(10 * distance) / 10, 4.1, TL_FARTHEST_EYE);
}

/* Places the eye north of the equator in any season, so that the equator's plane is visible too. */
static void find_viewpoint(const tl_params *params, const preset *chosen, double time,
                           double orbit[3]) {
    tl_earth_pose pose = tl_earth_pose_at(params, time);
    tl_lat_lon below = {26 * TL_DEGREE, pose.subsolar.lon + chosen->eye_deg * TL_DEGREE};
    tl_camera camera;
    tl_earth_place_camera(params, &pose, &camera);
    tl_camera_orbit_to(&camera, tl_earth_point(&pose, below), orbit);
    /* The arcs that show a low orbit's elements lie outside the orbit, so the view must be wide
     * enough for the arcs too. */
    double apogee_km = chosen->elements[0] * (1 + chosen->elements[1]);
    orbit[0] = round(orbit[0]);
    orbit[1] = round(orbit[1]);
    orbit[2] = tl_distance_to_fit(fmax(apogee_km, 1.35 * TL_WGS84_EQUATOR_KM));
}

static void imply_preset(const tl_params *params, uint64_t given, preset chosen, double time,
                         tl_changes *changes) {
    for (int i = 0; i < 6; i++)
        chosen.elements[i] =
            round((i < 3 ? chosen.elements[i] : tl_mod(chosen.elements[i], 360)) * 1e4) / 1e4;
    tl_change(changes, "orbit", chosen.elements, 6);

    int first = changes->count;
    double eye[3];
    find_viewpoint(params, &chosen, time, eye);
    const struct {
        const char *name;
        double numbers[3];
        int count;
    } others[] = {
        {"orbit-j2", {chosen.has_j2}, 1},        {"orbit-planes", {chosen.planes}, 1},
        {"orbit-slots", {chosen.slots}, 1},      {"cube-guide", {false}, 1},
        {"camera", {eye[0], eye[1], eye[2]}, 3},
    };
    for (int i = 0; i < TL_COUNT(others); i++)
        if (!tl_is_among(params, given, others[i].name))
            tl_change(changes, others[i].name, others[i].numbers, others[i].count);
    /* A preset with several planes turns off the drawing of the orbital elements, which would
     * clutter a picture of many orbits. */
    if (!tl_is_among(params, given, "orbit-show") &&
        (chosen.planes > 1 || !tl_get(params, "orbit-show")->options))
        tl_change_text(changes, "orbit-show", chosen.planes > 1 ? "none" : "elements");
    tl_set_cause(changes, first, "orbit");
}

/* Adds the settings that loading a catalogue implies. Returns the time that the clock shows
 * after these changes. */
static double imply_for_catalogue(const tl_params *params, uint64_t given, double time,
                                  tl_changes *changes) {
    if (!tl_is_among(params, given, "search") && !tl_get(params, "search")->is_none)
        tl_change_text(changes, "search", "");
    int first = changes->count;
    if (!tl_is_among(params, given, "cube-guide"))
        tl_change_text(changes, "cube-guide", "off");
    bool moves_clock = tl_get(params, "src")->options && !tl_is_among(params, given, "time");
    if (moves_clock)
        tl_change(changes, "time", (double[]){SAMPLE_UNIX}, 1);
    tl_set_cause(changes, first, "src");
    return moves_clock ? SAMPLE_UNIX : time;
}

/* Zooms the camera if the orbit would be too large or too small for the picture. */
static void keep_in_view(const tl_params *params, tl_changes *changes) {
    const double *orbit = tl_get(params, "orbit")->numbers;
    const double *camera = tl_get(params, "camera")->numbers;
    double fit = tl_distance_to_fit(orbit[0] * (1 + orbit[1]));
    int first = changes->count;
    if (camera[2] < 0.85 * fit || camera[2] > 2.5 * fit)
        tl_change(changes, "camera", (double[]){camera[0], camera[1], fit}, 3);
    tl_set_cause(changes, first, "orbit");
}

/* Turns `follow` off, and resets the camera, when the followed satellite is replaced or removed.
 * The camera is also reset when the user turns `follow` off. */
void tl_satellites_retract(const tl_params *params, uint64_t given, tl_changes *changes) {
    bool has_selection = !tl_get(params, "satellite")->is_none;
    bool is_lab_replaced = tl_is_replaced(params, "satellite") || tl_is_replaced(params, "orbit");
    bool loses_satellite = has_selection ? tl_is_replaced(params, "src") : is_lab_replaced;
    bool is_on = tl_is_on(params, "follow");
    bool ends = is_on && loses_satellite && !tl_is_among(params, given, "follow");
    bool is_turned_off = !is_on && tl_is_replaced(params, "follow") && params->change.is_on_screen;
    if (ends)
        tl_change_text(changes, "follow", "off");
    if ((ends || is_turned_off) && !tl_is_among(params, given, "camera"))
        tl_change_text(changes, "camera", params->table[tl_params_index(params, "camera")].initial);
}

/* When the user turns `follow` on, the camera moves to a little behind and above the satellite. */
static void imply_close_up(const tl_params *params, tl_changes *changes) {
    int first = changes->count;
    if (params->change.is_on_screen && tl_is_replaced(params, "follow") &&
        tl_is_on(params, "follow"))
        tl_change(changes, "camera", (double[]){25, 10, 1.6}, 3);
    tl_set_cause(changes, first, "follow");
}

void tl_satellites_imply(const tl_params *params, uint64_t given, double time,
                         tl_changes *changes) {
    imply_close_up(params, changes);
    if (tl_is_among(params, given, "src") && !tl_get(params, "src")->is_none)
        time = imply_for_catalogue(params, given, time, changes);
    const tl_value *orbit = tl_get(params, "orbit");
    const tl_value *epoch = tl_get(params, "orbit-epoch");
    bool is_new = tl_is_among(params, given, "orbit");
    bool has_old_epoch = is_new && !epoch->is_none && !tl_is_among(params, given, "orbit-epoch");
    if (orbit->is_none && has_old_epoch)
        tl_change_text(changes, "orbit-epoch", "");
    if (orbit->is_none)
        return;
    /* An orbit without an epoch takes the scene's current time as its epoch. So does a newly chosen
     * preset, unless an epoch is given with it. */
    bool starts_now = epoch->is_none || (orbit->options && has_old_epoch);
    double start = starts_now ? floor(time) : epoch->numbers[0];
    if (starts_now)
        tl_change_text(changes, "orbit-epoch", tl_time_text(start).text);
    if (orbit->options)
        imply_preset(params, given, preset_at(tl_choice(params, "orbit"), start), time, changes);
    else if (is_new && !tl_is_among(params, given, "camera") && !tl_is_on(params, "follow"))
        keep_in_view(params, changes);
}
