/* Expected astronomical values from Swiss Ephemeris, whose files hold JPL's DE431. Times are Unix
 * seconds and angles are radians. Every function ends the program if the files are missing, because
 * Swiss Ephemeris would otherwise use a less exact theory (Moshier's) without an error. */
#pragma once

#include "sim/ephemeris.h"

/* Prepares Swiss Ephemeris for direct calls, with its own model of ΔT. */
void swiss_open(void);

/* Ends the program unless `flags`, as a call to Swiss Ephemeris returned them, show that it used
 * its files. `message` is the call's error text. */
void swiss_require_files(int flags, const char *message);

double swiss_julian_day(double unix_seconds);
double swiss_unix_seconds(double julian_day);

/* Returns Swiss Ephemeris's number for a body, such as SE_MARS. */
int swiss_body_number(tl_sky_body body);

/* Returns TT − UT1 in seconds, by Swiss Ephemeris's own model. */
double swiss_delta_t(double unix_seconds);

/* Returns the geometric distance between the centres of the Earth and the Moon. */
double swiss_moon_distance_km(double unix_seconds, double delta_t);

typedef struct {
    tl_vec3 direction; /* apparent, in the equator frame */
    double distance_au;
    double phase_angle, illuminated_fraction, angular_radius, magnitude;
} swiss_apparent;

/* Returns a body as seen from `place` at sea level, or from the Earth's centre if that is NULL. The
 * time is taken as UT1, and TT is `delta_t` seconds later. */
swiss_apparent swiss_apparent_body(double unix_seconds, double delta_t, const tl_lat_lon *place,
                                   tl_sky_body body);
