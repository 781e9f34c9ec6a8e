/* Passes the core's questions about towns and time zones on to web/runtime/bindings/places.js. */
#include "host/web/exports.h"

#include "base/scan.h"
#include "host/web/place_query.h"

/* place_host.js defines these. If the named file has not loaded, tl_host_ask() returns false and
 * leaves the query unchanged. */
bool tl_host_ask(const char *file, tl_place_query *query, size_t size);
bool tl_host_check_zone(tl_zone_name *zone);
double tl_host_offset_s(const char *zone, double unix_seconds);

static bool ask_about_text(tl_place_query *query, const char *text, tl_error *error) {
    tl_copy_as_line(text, query->text, sizeof query->text);
    query->error = *error;
    bool ok = tl_host_ask(TL_TOWNS_FILE, query, sizeof *query);
    *error = query->error;
    return ok;
}

static bool find_town(const char *text, tl_town *town, tl_error *error) {
    tl_place_query query = {TL_FIND_TOWN};
    bool ok = ask_about_text(&query, text, error);
    *town = query.town;
    return ok;
}

static void suggest_zone(const char *text, tl_error *error) {
    ask_about_text(&(tl_place_query){TL_SUGGEST_ZONE}, text, error);
}

static bool find_zone_at(const double degrees[2], tl_zone_name *zone) {
    tl_place_query query = {TL_FIND_ZONE_AT, .town.degrees = {degrees[0], degrees[1]}};
    bool ok = tl_host_ask(TL_ZONE_MAP_FILE, &query, sizeof query);
    *zone = query.town.zone;
    return ok;
}

const tl_place_host tl_web_place_host = {find_town, suggest_zone, find_zone_at, tl_host_check_zone,
                                         tl_host_offset_s};
