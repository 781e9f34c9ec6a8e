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
     .parts = TL_PLACE_PARTS, .initial = (initial_place), .help = (meaning)}

#define TL_ZONE_PARAM(heading)                                                                     \
    {.name = "zone", .label = "Time zone", .group = (heading), .type = TL_TEXT,                    \
     .help = "The clock that is shown, such as Europe/Berlin or +05:30; a town sets it"}
// clang-format on

/* Returns the parameter `observer` in radians. It must have a value. */
tl_lat_lon tl_observer_place(const tl_params *params);

/* Returns how far the zone's clock is ahead of UTC at this time, or 0 if there is no zone. */
double tl_zone_offset_s(const tl_params *params, double unix_seconds);

typedef struct {
    double start, end; /* Unix seconds; the day includes `start` and excludes `end` */
} tl_day;

/* Returns the day that contains this time. With a zone it is the civil day, which has 23 or 25
 * hours when the clocks change. Otherwise it runs from one local mean midnight to the next. */
tl_day tl_observer_day(const tl_params *params, double unix_seconds);

/* Adds the change for a click on a globe. The view then sets the zone of that place. */
void tl_move_observer(tl_lat_lon place, tl_changes *changes);
