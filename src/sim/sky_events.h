/* Rising, transit and setting, and the oppositions and stations of the planets.
 *
 * Times are Unix seconds and angles are radians; docs/accuracy.md gives the errors. */
#pragma once

#include "sim/eclipse.h"
#include "sim/ephemeris.h"
#include "sim/star.h"

/* Something in the sky: a star if `star` is not NULL, and otherwise `body`. */
typedef struct {
    tl_sky_body body;
    const tl_catalogue_star *star;
} tl_sky_object;

/* For a star, only `direction` and `magnitude` have values. The other members are NaN. */
tl_apparent tl_apparent_object(const tl_viewpoint *viewpoint, tl_sky_object object);

typedef enum { TL_RISE, TL_TRANSIT, TL_SET } tl_daily_event;

/* Returns the first such event from `start` to `end`, or NaN if there is none. An object rises and
 * sets when its upper edge is 34′ below the horizon, which allows for the standard refraction. */
double tl_find_daily_event(tl_sky_object object, tl_lat_lon place, tl_daily_event event,
                           double start, double end);

/* Returns the next opposition in ecliptic longitude. For Mercury and Venus, which have none, it
 * returns the next greatest elongation. Events within two seconds of the given time are skipped. */
double tl_find_opposition(tl_sky_body planet, double unix_seconds);

/* Returns the next time at which a planet's apparent ecliptic longitude turns round. */
double tl_find_station(tl_sky_body planet, double unix_seconds);
