/* Finds a satellite's rise, culmination and set by searching its altitude over time. */
#include "sim/passes.h"

#include "sim/teme.h"

/* The altitude is sampled at this interval. The interval is short enough that the search cannot
 * miss a maximum or minimum, because no orbit has both within two steps. */
#define STEP_S 60.0
#define PRECISION_S 0.001

static double altitude_at(const tl_pass_search *search, double time) {
    tl_motion motion;
    if (tl_orbiter_at(&search->satellite, time, &motion) != TL_ORBIT_OK)
        return -TL_PI / 2;
    return tl_sighting_from_teme(motion.position_km, time, search->observer).altitude;
}

/* Finds the time of the maximum altitude if `sign` is 1, or of the minimum altitude if `sign` is
 * −1, by ternary search. */
static double find_extreme(const tl_pass_search *search, double early, double late, double sign) {
    while (late - early > PRECISION_S) {
        double third = (late - early) / 3;
        if (sign * altitude_at(search, early + third) < sign * altitude_at(search, late - third))
            early += third;
        else
            late -= third;
    }
    return (early + late) / 2;
}

/* Returns the time of the next maximum or minimum of the altitude, or the end of the search.
 * Between a maximum and a minimum the satellite crosses the horizon at most once, so even a pass of
 * one second is found. */
static double next_extreme(const tl_pass_search *search) {
    double before = altitude_at(search, search->from - STEP_S);
    double here = altitude_at(search, search->from);
    for (long step = 0;; step++) {
        double time = search->from + (double)step * STEP_S;
        if (time - STEP_S >= search->until)
            return search->until;
        double after = altitude_at(search, time + STEP_S);
        if ((here > before) != (after > here)) {
            double extreme =
                find_extreme(search, time - STEP_S, time + STEP_S, here > before ? 1 : -1);
            if (extreme > search->from + 1) /* Skip the extreme at which the search started. */
                return fmin(extreme, search->until);
        }
        before = here;
        here = after;
    }
}

static double find_crossing(const tl_pass_search *search, double below, double above) {
    while (fabs(above - below) > PRECISION_S) {
        double middle = (below + above) / 2;
        if (altitude_at(search, middle) > 0)
            above = middle;
        else
            below = middle;
    }
    return (below + above) / 2;
}

bool tl_next_pass(tl_pass_search *search, tl_pass_overhead *pass) {
    if (search->is_done)
        return false;
    *pass = (tl_pass_overhead){NAN, NAN, search->from, altitude_at(search, search->from)};
    while (!search->is_done) {
        double start = search->from;
        double end = next_extreme(search);
        double altitude = altitude_at(search, end);
        bool was_up = pass->altitude > 0;
        search->from = end;
        search->is_done = end >= search->until;
        if (!was_up && altitude > 0)
            pass->rise = find_crossing(search, start, end);
        if (altitude > pass->altitude) {
            pass->culmination = end;
            pass->altitude = altitude;
        }
        if (was_up && altitude <= 0) {
            pass->set = find_crossing(search, end, start);
            break;
        }
    }
    return pass->altitude > 0;
}
