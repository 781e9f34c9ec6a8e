/* Satellite passes: the times when a satellite is above an observer's horizon. Times are Unix
 * seconds. */
#pragma once

#include "sim/globe.h"
#include "sim/orbiter.h"

typedef struct {
    double rise, set; /* Each is NaN if the event lies outside the searched interval. */
    /* The time and altitude (in radians) of the highest point within the searched interval. */
    double culmination, altitude;
} tl_pass_overhead;

/* The state of a search for passes between the times `from` and `until`. To start a search, set the
 * first four fields and leave `is_done` false. */
typedef struct {
    tl_orbiter satellite;
    tl_lat_lon observer;
    double from, until;
    bool is_done;
} tl_pass_search;

/* Finds the next pass above an altitude of 0°, and advances `search->from`. Returns false if there
 * are no more passes. */
bool tl_next_pass(tl_pass_search *search, tl_pass_overhead *pass);
