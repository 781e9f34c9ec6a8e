/* Prints reference values for ephemeris.js. A line holds a time, the core's TT − UTC, a place's
 * latitude and longitude in radians, and the direction of each body from there by Swiss Ephemeris.
 */
#include "../unit/swiss_reference.h"
#include "sim/calendar.h"
#include "sim/timescale.h"

#include <stdio.h>

int main(void) {
    const double step_s = 3.7 * TL_DAY_S + 1234;
    const int count = (int)((TL_LAST_UNIX - TL_FIRST_UNIX) / step_s);
    for (int i = 0; i < count; i++) {
        double time = TL_FIRST_UNIX + i * step_s;
        double delta_t = tl_tt_minus_utc(time);
        /* Steps that are no simple fraction of the range spread the places over the Earth. */
        tl_lat_lon place = {asin(tl_mod(1 + i * 0.7548777, 2) - 1), tl_wrap_angle(i * 2.3999632)};
        printf("%.0f %.4f %.9f %.9f", time, delta_t, place.lat, place.lon);
        for (int body = 0; body < TL_SKY_BODY_COUNT; body++) {
            tl_vec3 to = swiss_apparent_body(time, delta_t, &place, (tl_sky_body)body).direction;
            printf(" %.9f %.9f %.9f", to.x, to.y, to.z);
        }
        printf("\n");
    }
    return 0;
}
