/* The observer's place and clock.
 *
 * A scene that has TL_OBSERVER_PARAM and TL_ZONE_PARAM in its table needs nothing else for towns
 * and local time. The view turns a town into numbers and sets its zone. The time bar, the plots and
 * the read-outs of style TL_AS_TIME_OF_DAY then show that zone's clock. Times inside a scene are
 * always Unix seconds.
 *
 * To bring a place into view when the user chooses it in the controls, a scene sets
 * `show_observer` in its tl_scene. */
#pragma once

#include "scenes/scene.h"
#include "sim/globe.h"

// clang-format off
/* `initial_place` is a latitude and a longitude, or NULL if the scene needs no observer. */
#define TL_OBSERVER_PARAM(heading, initial_place, meaning)                                         \
    {.name = "observer", .label = "Observer", .group = (heading), .type = TL_VECTOR, .unit = "°",  \
     .parts = TL_PLACE_PARTS, .parse = tl_parse_place, .initial = (initial_place),                 \
     .help = TL_PARAM_HELP(meaning)}

#define TL_ZONE_PARAM(heading)                                                                     \
    {.name = "zone", .label = "Time zone", .group = (heading), .type = TL_ZONE,                    \
     .parse = tl_parse_zone,                                                                       \
     .help = TL_PARAM_HELP("The clock that is shown, "                                             \
                           "such as Europe/Berlin or +05:30; a town sets it")}
// clang-format on

#define TL_OBSERVER_COLOUR ((tl_colour){0.45F, 1, 0.62F, 1})

/* The value of `zone` that asks for the zone at the observer. The view replaces it with that zone.
 */
#define TL_ZONE_OF_PLACE "auto"

/* A zone's value has its name as `text`. Its `options` are TL_IANA_ZONE if the host supplies its
 * offsets. Otherwise `numbers[0]` is its fixed offset in seconds. */
enum { TL_IANA_ZONE = 1 };

bool tl_parse_place(const tl_place_host *host, const tl_param *param, const char *text,
                    tl_value *value, tl_error *error);
bool tl_parse_zone(const tl_place_host *host, const tl_param *param, const char *text,
                   tl_value *value, tl_error *error);

/* Whether the scene has TL_OBSERVER_PARAM and TL_ZONE_PARAM. A figure's inputs cannot have the
 * names `observer` and `zone`. */
bool tl_has_place(const tl_params *params);

/* Returns the parameter `observer` in radians. It must have a value. */
tl_lat_lon tl_observer_place(const tl_params *params);

/* Returns how far the zone's clock is ahead of UTC at this time, or 0 if there is no zone. */
double tl_zone_offset_s(const tl_params *params, double unix_seconds);

/* Returns the time at which the zone's clock shows `local_seconds`, which counts like Unix seconds.
 * A time that occurs twice means the first. A time that is skipped is read with the offset from
 * before the change, so that 02:30 becomes 03:30. */
double tl_unix_from_local(const tl_params *params, double local_seconds);

/* Returns the value of a TL_INSTANT in Unix seconds, in any scene. A time without an offset is in
 * the zone. If there is an observer, a date alone means noon: by the zone's clock, or else in local
 * mean time. */
double tl_instant_at(const tl_params *params, const tl_value *instant);

typedef struct {
    double start, end; /* Unix seconds; the day includes `start` and excludes `end` */
} tl_day;

/* Returns the day that contains this time. With a zone it is the civil day, which has 23 or 25
 * hours when the clocks change. Otherwise it runs from one local mean midnight to the next. */
tl_day tl_observer_day(const tl_params *params, double unix_seconds);

/* Adds the two changes for a click on a globe: the place, and its zone. */
void tl_move_observer(tl_lat_lon place, tl_changes *changes);
