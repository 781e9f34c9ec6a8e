/* The commands `tellurion satellites` and `tellurion passes`. They propagate a catalogue with SGP4,
 * and print CSV. */
#include "host/native/command.h"

#include "formats/catalogue.h"
#include "host/native/files.h"
#include "host/native/places.h"
#include "scenes/place.h"
#include "sim/calendar.h"
#include "sim/passes.h"
#include "sim/teme.h"
#include "view/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_MINUTES 2e8 /* The limit of --minutes, which is about 380 years. */
#define LONGEST_SEARCH_DAYS 3660

static bool load(invocation *call, tl_catalogue *catalogue) {
    size_t size = 0;
    uint8_t *bytes = read_as_utf8(call->file, TL_CATALOGUE_MAX_BYTES, &size, &call->error);
    bool ok = bytes && tl_read_catalogue(bytes, size, catalogue, &call->error);
    free(bytes);
    if (!ok)
        return tl_fail_in(&call->error, call->file);
    print_warnings(call->file, catalogue->warnings.text);
    return true;
}

/* Parses a flag that gives a time. `place` holds the observer and the zone, or nothing. */
static bool parse_time(invocation *call, int index, const char *name, const tl_params *place,
                       double *time) {
    tl_value value;
    if (!parse_option(call, index, &(tl_param){.name = name, .type = TL_INSTANT, .initial = "now"},
                      &value))
        return false;
    *time = value.is_none ? call->wall : tl_instant_at(place, &value);
    return true;
}

/* Warns that `old` out of `count` element sets are being used too far from their epochs. `days`
 * is the largest distance from an epoch. */
static void warn_of_age(const char *file, int old, int count, double days) {
    if (old == 0)
        return;
    fprintf(stderr, "tellurion: %s: ", file);
    if (count > 1)
        fprintf(stderr, "%d of %d element sets are more than %d days from that time, ", old, count,
                TL_ELEMENTS_LIFETIME_D);
    else
        fputs("the elements are far from that time, ", stderr);
    fprintf(stderr,
            "by up to %.0f days, so these are not the true places. Elements "
            "grow old quickly: use some of that date.\n",
            days);
}

static void check_ages(const char *file, const tl_elements *objects, int count, double from,
                       double until) {
    int old = 0;
    double max_days = 0;
    for (int i = 0; i < count; i++) {
        double epoch = tl_epoch_of(&objects[i]);
        double days = fmax(fabs(from - epoch), fabs(until - epoch)) / TL_DAY_S;
        old += days > TL_ELEMENTS_LIFETIME_D;
        max_days = fmax(max_days, days);
    }
    warn_of_age(file, old, count, max_days);
}

static void print_numbers(const double *numbers, int count, bool starts_row) {
    for (int i = 0; i < count; i++)
        printf("%s%s", i == 0 && starts_row ? "" : ",",
               isfinite(numbers[i]) ? tl_format_number(numbers[i]).text : "");
}

static void print_satellite(const tl_elements *object, tl_orbit_states states, size_t i,
                            double time) {
    const double *r = &states.position_km[3 * i];
    tl_geodetic below = tl_geodetic_from_teme((tl_vec3){r[0], r[1], r[2]}, time);
    bool is_ok = states.status[i] == TL_ORBIT_OK;
    tl_writer name = {0};
    tl_write_csv_text(&name, object->name, "");
    printf("%u,%s", (unsigned)object->id, name.text ? name.text : "");
    tl_writer_free(&name);
    printf(",%s", tl_orbit_status_name(states.status[i]));
    print_numbers(r, 3, false);
    print_numbers(&states.velocity_km_s[3 * i], 3, false);
    double lon_deg = is_ok ? below.place.lon / TL_DEGREE : NAN;
    print_numbers((double[]){below.place.lat / TL_DEGREE, lon_deg, below.height_km}, 3, false);
    printf("\n");
}

static exit_status run_satellites(invocation *call) {
    enum { TIME, MINUTES, RAW };
    static const tl_param minutes_option = {"minutes", .type = TL_NUMBER, .min = -MAX_MINUTES,
                                            .max = MAX_MINUTES, .initial = "0"};
    double time = 0;
    tl_value minutes;
    tl_value raw;
    if (!call->options[TIME] == !call->options[MINUTES]) {
        tl_fail(&call->error,
                "give either --time T, such as --time now, or --minutes SINCE_EPOCH.");
        return EXIT_BAD_CALL;
    }
    if (!parse_time(call, TIME, "time", &(tl_params){0}, &time) ||
        !parse_option(call, MINUTES, &minutes_option, &minutes) ||
        !parse_option(call, RAW, &(tl_param){.name = "raw", .type = TL_SWITCH, .initial = "off"},
                      &raw))
        return EXIT_BAD_CALL;
    tl_catalogue catalogue = {0};
    if (!load(call, &catalogue))
        return EXIT_BAD_FILE;

    size_t count = (size_t)catalogue.count;
    tl_sgp4 *propagator = tl_sgp4_create(catalogue.objects, catalogue.count, raw.options);
    tl_orbit_states states = {calloc(3 * count + 1, sizeof(double)),
                              calloc(3 * count + 1, sizeof(double)), calloc(count + 1, 1)};
    bool ok = propagator && states.position_km && states.velocity_km_s && states.status;
    if (ok && call->options[TIME])
        tl_sgp4_at(propagator, time, states);
    else if (ok)
        tl_sgp4_after_epoch(propagator, minutes.numbers[0], states);
    if (ok)
        puts("id,name,status,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s,lat_deg,lon_deg,alt_km");
    for (size_t i = 0; ok && i < count; i++) {
        const tl_elements *object = &catalogue.objects[i];
        print_satellite(object, states, i,
                        call->options[TIME] ? time : tl_epoch_of(object) + 60 * minutes.numbers[0]);
    }
    double days = fabs(minutes.numbers[0]) * 60 / TL_DAY_S;
    if (call->options[TIME])
        check_ages(call->file, catalogue.objects, catalogue.count, time, time);
    else if (days > TL_ELEMENTS_LIFETIME_D)
        warn_of_age(call->file, catalogue.count, catalogue.count, days);
    free(states.position_km);
    free(states.velocity_km_s);
    free(states.status);
    tl_sgp4_destroy(propagator);
    tl_catalogue_free(&catalogue);
    return ok || tl_fail(&call->error, "out of memory.") ? EXIT_OK : EXIT_BAD_FILE;
}

enum { SATELLITE, OBSERVER, FROM, UNTIL, ZONE };

static const tl_param place_options[] = {TL_OBSERVER_PARAM(NULL, "52.5,13.4", NULL),
                                         TL_ZONE_PARAM(NULL)};

/* Parses --observer and --zone. As in a scene, a town sets the zone unless one is given. */
static bool parse_place(invocation *call, tl_value *observer, tl_value *zone) {
    if (!parse_option(call, OBSERVER, &place_options[0], observer) ||
        !parse_option(call, ZONE, &place_options[1], zone))
        return false;
    tl_zone_name name = observer->town.zone;
    bool is_auto = strcmp(zone->text, TL_ZONE_OF_PLACE) == 0;
    if (is_auto && !*name.text)
        native_place_host.find_zone_at(observer->numbers, &name);
    return !(is_auto || zone->is_default) ||
           tl_param_parse_with(&native_place_host, &place_options[1], name.text, zone,
                               &call->error);
}

static bool plan_search(invocation *call, tl_pass_search *search) {
    static const char *const needs[] = {"--satellite ID", "--observer LAT,LON", NULL, "--until T"};
    for (int i = 0; i < TL_COUNT(needs); i++)
        if (needs[i] && !call->options[i])
            return tl_fail(&call->error, "passes needs %s.", needs[i]);
    tl_value values[TL_COUNT(place_options)];
    tl_params place = {place_options, values, TL_COUNT(values), .place_host = &native_place_host};
    if (!parse_place(call, &values[0], &values[1]) ||
        !parse_time(call, FROM, "time", &place, &search->from) ||
        !parse_time(call, UNTIL, "until", &place, &search->until))
        return false;
    search->observer = tl_observer_place(&place);
    double days = (search->until - search->from) / TL_DAY_S;
    return (days >= 0 && days <= LONGEST_SEARCH_DAYS) ||
           tl_fail(&call->error, "until: it must lie 0 to %d days after the time, %s.",
                   LONGEST_SEARCH_DAYS, tl_format_time(search->from).text);
}

static void warn_of_failure(const tl_orbiter *satellite, double time) {
    tl_motion motion;
    tl_orbit_status status = tl_orbiter_at(satellite, time, &motion);
    if (status != TL_ORBIT_OK)
        fprintf(stderr, "tellurion: by %s, SGP4 has this satellite %s. Use newer elements.\n",
                tl_format_time(time).text,
                status == TL_ORBIT_DECAYED ? "decayed" : "in no valid orbit");
}

static exit_status run_passes(invocation *call) {
    tl_pass_search search = {0};
    tl_catalogue catalogue = {0};
    if (!plan_search(call, &search))
        return EXIT_BAD_CALL;
    if (!load(call, &catalogue))
        return EXIT_BAD_FILE;
    const tl_elements *object =
        tl_catalogue_find(&catalogue, call->options[SATELLITE], search.from, &call->error);
    search.satellite.sgp4 = object ? tl_sgp4_create(object, 1, false) : NULL;
    bool ok = object && (search.satellite.sgp4 || tl_fail(&call->error, "out of memory."));
    exit_status status = ok ? EXIT_OK : object ? EXIT_BAD_FILE : EXIT_BAD_CALL;
    if (search.satellite.sgp4) {
        puts("rise_unix,max_unix,set_unix,max_altitude_deg");
        for (tl_pass_overhead pass; tl_next_pass(&search, &pass); printf("\n")) {
            const double row[] = {pass.rise, pass.culmination, pass.set, pass.altitude / TL_DEGREE};
            print_numbers(row, 4, true);
        }
        check_ages(call->file, object, 1, search.from, search.until);
        warn_of_failure(&search.satellite, search.until);
    }
    tl_sgp4_destroy(search.satellite.sgp4);
    tl_catalogue_free(&catalogue);
    return status;
}

const command satellites_command = {
    "satellites", {"time", "minutes", "raw"}, TAKES_FILE, run_satellites, "raw"};
const command passes_command = {
    "passes", {"satellite", "observer", "time", "until", "zone"}, TAKES_FILE, run_passes};
