/* Reads the observer's place, clock and day from the parameters. */
#include "scenes/place.h"

#include "sim/calendar.h"
#include "sim/daylight.h"

bool tl_has_place(const tl_params *params) {
    for (int i = 0; i < params->count; i++)
        if (params->table[i].type == TL_ZONE)
            return true;
    return false;
}

tl_lat_lon tl_observer_place(const tl_params *params) {
    const double *degrees = tl_get(params, "observer")->numbers;
    return (tl_lat_lon){degrees[0] * TL_DEGREE, tl_wrap_degrees(degrees[1]) * TL_DEGREE};
}

double tl_zone_offset_s(const tl_params *params, double unix_seconds) {
    const tl_value *zone = tl_given(params, "zone");
    if (!zone || !tl_has_place(params))
        return 0;
    return zone->options == TL_IANA_ZONE ? params->place_host->offset_s(zone->text, unix_seconds)
                                         : zone->numbers[0];
}

double tl_unix_from_local(const tl_params *params, double local_seconds) {
    double before = tl_zone_offset_s(params, local_seconds - TL_DAY_S);
    double after = tl_zone_offset_s(params, local_seconds + TL_DAY_S);
    bool is_after = tl_zone_offset_s(params, local_seconds - before) != before &&
                    tl_zone_offset_s(params, local_seconds - after) == after;
    return local_seconds - (is_after ? after : before);
}

double tl_instant_at(const tl_params *params, const tl_value *instant) {
    const tl_value *observer = tl_given(params, "observer");
    if (!instant->is_date || !observer)
        return instant->is_local ? tl_unix_from_local(params, instant->numbers[0])
                                 : instant->numbers[0];
    double noon = instant->numbers[1] + TL_DAY_S / 2;
    if (tl_given(params, "zone"))
        return tl_unix_from_local(params, noon);
    return noon - trunc(tl_wrap_degrees(observer->numbers[1]) / 360 * TL_DAY_S);
}

tl_day tl_observer_day(const tl_params *params, double unix_seconds) {
    if (!tl_given(params, "zone")) {
        double start = tl_mean_midnight(tl_observer_place(params), unix_seconds);
        return (tl_day){start, start + TL_DAY_S};
    }
    double local = unix_seconds + tl_zone_offset_s(params, unix_seconds);
    double midnight = floor(local / TL_DAY_S) * TL_DAY_S;
    double end = tl_unix_from_local(params, midnight + TL_DAY_S);
    /* Where the clocks go back across midnight, the repeated time belongs to the new day. */
    if (end <= unix_seconds)
        return (tl_day){end, tl_unix_from_local(params, midnight + 2 * TL_DAY_S)};
    return (tl_day){tl_unix_from_local(params, midnight), end};
}

/* The place is rounded to 0.01°, about a kilometre, which keeps links short. */
void tl_move_observer(tl_lat_lon place, tl_changes *changes) {
    const double degrees[] = {place.lat / TL_DEGREE, place.lon / TL_DEGREE};
    tl_change_rounded(changes, "observer", degrees, 2, 100);
    tl_change_text(changes, "zone", TL_ZONE_OF_PLACE);
}
