/* The JSON reports for the Satellites panel. Their types are in
 * web/scenes/earth/satellites/types.js. */
#include "scenes/earth/satellites/satellites.h"

#include "sim/calendar.h"
#include "sim/passes.h"
#include "sim/teme.h"

#include <string.h>

#define SEARCH_S (3 * TL_DAY_S)
#define DARK_SKY (-6 * TL_DEGREE) /* the Sun's altitude at the end of civil twilight */

enum { MAX_PASSES = 6, PATH_STEPS = 48 };

static void write_selection(const tl_selection *selection, double time, tl_writer *json) {
    double age_s = selection->elements ? time - tl_epoch_of(selection->elements) : 0;
    tl_json_open(json, NULL, '{');
    tl_json_number(json, "id", selection->elements ? (double)selection->elements->id : NAN);
    tl_json_string(json, "name", selection->elements ? selection->elements->name : NULL);
    tl_json_string(json, "status", tl_orbit_status_name(selection->status));
    tl_json_literal(json, "isStale",
                    fabs(age_s) > TL_ELEMENTS_LIFETIME_D * TL_DAY_S ? "true" : "false");
    tl_json_number(json, "fitDistance", tl_distance_to_fit(selection->a_km * (1 + selection->e)));
    tl_json_close(json, '}');
}

/* Writes the satellite's path across the sky at evenly spaced times. Each point is the azimuth and
 * the elevation in degrees, and whether the satellite is sunlit while the sky is dark. */
static void write_path(const tl_pass_search *search, double start, double end, tl_writer *json) {
    tl_json_open(json, "path", '[');
    for (int i = 0; i <= PATH_STEPS; i++) {
        double time = start + (end - start) * i / PATH_STEPS;
        tl_motion motion;
        if (tl_orbiter_at(&search->satellite, time, &motion) != TL_ORBIT_OK)
            continue;
        tl_vec3 sun_km = tl_sun_in_teme(time);
        tl_sighting seen = tl_sighting_from_teme(motion.position_km, time, search->observer);
        bool is_visible = tl_sunlit_at(motion.position_km, sun_km) > 0.5 &&
                          tl_sighting_from_teme(sun_km, time, search->observer).altitude < DARK_SKY;
        double azimuth = round(seen.azimuth / TL_DEGREE * 10) / 10;
        double elevation = round(seen.altitude / TL_DEGREE * 10) / 10;
        tl_json_numbers(json, NULL, (double[]){azimuth, elevation, is_visible}, 3);
    }
    tl_json_close(json, ']');
}

static void write_passes(const tl_params *params, const tl_selection *selection, double time,
                         tl_writer *json) {
    /* Start early enough to find the rise of a pass that is already under way. */
    double start = time - fmin(selection->period_s, TL_DAY_S);
    tl_pass_search search = {selection->orbiter, tl_observer_place(params), start, time + SEARCH_S};
    tl_pass_overhead pass;
    tl_json_open(json, NULL, '[');
    for (int listed = 0; listed < MAX_PASSES && tl_next_pass(&search, &pass);) {
        if (pass.set <= time)
            continue;
        tl_json_open(json, NULL, '{');
        tl_json_number(json, "rise", pass.rise);
        tl_json_number(json, "culmination", pass.culmination);
        tl_json_number(json, "set", pass.set);
        tl_json_number(json, "elevation", pass.altitude / TL_DEGREE);
        double from = isnan(pass.rise) ? start : pass.rise;
        write_path(&search, from, isnan(pass.set) ? fmin(from + TL_DAY_S, search.until) : pass.set,
                   json);
        tl_json_close(json, '}');
        listed++;
    }
    tl_json_close(json, ']');
}

void tl_satellites_report(const tl_params *params, double time, const char *topic,
                          tl_writer *json) {
    tl_selection selection;
    bool has_selection = tl_selection_at(params, time, &selection);
    if (strcmp(topic, "catalogue") == 0 && params->data)
        tl_catalogue_layer_report(params, json);
    else if (strcmp(topic, "selection") == 0 && has_selection)
        write_selection(&selection, time, json);
    else if (strcmp(topic, "passes") == 0 && has_selection && !tl_get(params, "observer")->is_none)
        write_passes(params, &selection, time, json);
    else
        tl_write(json, "null");
}
