/* Reads the observer's place, clock and day from the parameters. */
#include "scenes/place.h"

#include "sim/calendar.h"

tl_lat_lon tl_observer_place(const tl_params *params) {
    const double *degrees = tl_get(params, "observer")->numbers;
    return (tl_lat_lon){degrees[0] * TL_DEGREE, tl_wrap_degrees(degrees[1]) * TL_DEGREE};
}

double tl_zone_offset_s(const tl_params *params, double unix_seconds) {
    (void)params;
    (void)unix_seconds;
    return 0;
}

tl_day tl_observer_day(const tl_params *params, double unix_seconds) {
    double ahead_of_utc = round(tl_observer_place(params).lon / TL_TURN * TL_DAY_S * 1000) / 1000;
    double start = floor((unix_seconds + ahead_of_utc) / TL_DAY_S) * TL_DAY_S - ahead_of_utc;
    return (tl_day){start, start + TL_DAY_S};
}

/* The place is rounded to 0.01°, about a kilometre, which is finer than any click. */
void tl_move_observer(tl_lat_lon place, tl_changes *changes) {
    const double degrees[] = {place.lat / TL_DEGREE, place.lon / TL_DEGREE};
    tl_change_rounded(changes, "observer", degrees, 2, 100);
}
