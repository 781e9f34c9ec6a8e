/* Prints ERFA's subsolar point at evenly spread times: time, TT − UTC, latitude, longitude. */
#include "../unit/erfa_reference.h"

#include "sim/calendar.h"

#include <stdio.h>

int main(void) {
    const double step_s = 1.37 * TL_DAY_S; /* This step matches no period of the Sun. */
    for (int i = 0; TL_FIRST_UNIX + i * step_s < TL_LAST_UNIX; i++) {
        double time = TL_FIRST_UNIX + i * step_s;
        tl_lat_lon sun = erfa_subsolar(time);
        printf("%.3f %.3f %.9f %.9f\n", time, erfa_tt_minus_utc(time), sun.lat / TL_DEGREE,
               sun.lon / TL_DEGREE);
    }
    return 0;
}
