/* Rising, transit and setting, and the oppositions and stations of the planets.
 *
 * Times are Unix seconds and angles are radians; docs/accuracy.md gives the errors. */
#pragma once

#include "sim/eclipse.h"
#include "sim/sky_object.h"

typedef enum { TL_RISE, TL_TRANSIT, TL_SET } tl_daily_event;

/* Returns the first such event from `start` to `end`, or NaN if there is none. An object rises and
 * sets when its upper edge is 34′ below the horizon, which allows for the standard refraction. Its
 * transit is when it crosses the meridian westward, whether or not it is up. The time that the
 * search takes grows with the number of days that it has to look through. */
double tl_find_daily_event(tl_sky_object object, tl_lat_lon place, tl_daily_event event,
                           double start, double end);

/* The two functions below give what is seen from the Earth's centre, and NaN for the Sun and the
 * Moon. They skip events within two seconds of the given time. That time is clamped to the years
 * 1600 to 2400, and the result may lie up to 27 months after this range. */

/* Returns the next opposition in ecliptic longitude. For Mercury and Venus, which have none, it
 * returns the next greatest elongation. */
double tl_find_opposition(tl_sky_body planet, double unix_seconds);

/* Returns the next time at which a planet's apparent ecliptic longitude turns round. */
double tl_find_station(tl_sky_body planet, double unix_seconds);
