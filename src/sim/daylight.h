/* The Sun in an observer's sky: altitude, azimuth, sunrise and sunset. Angles are in radians,
 * without refraction, and times are Unix seconds. */
#pragma once

#include "sim/sun_model.h"

/* The altitude of the Sun's centre when its refracted upper edge touches the horizon. */
#define TL_SUNRISE_ALTITUDE (-0.833 * TL_DEGREE)

typedef struct {
    double altitude;
    double azimuth; /* clockwise from north, 0 to 2 pi */
} tl_horizontal;

tl_horizontal tl_sun_in_sky(const tl_sun_model *model, tl_lat_lon subsolar, tl_lat_lon observer);

/* Returns the last midnight in local mean time that is at or before this time. */
double tl_mean_midnight(tl_lat_lon observer, double unix_seconds);

/* The Sun's path for one observer, from one local mean midnight to the next. */
typedef struct {
    const tl_sun_model *model;
    tl_lat_lon observer;
    double start;
    /* Both are sampled at the start, the middle and the end of the day. */
    double declination[3], equation_of_time[3];
} tl_solar_day;

/* Returns the solar day that contains this instant. */
tl_solar_day tl_solar_day_at(const tl_sun_model *model, tl_lat_lon observer, double unix_seconds);

double tl_solar_day_altitude(const tl_solar_day *day, double unix_seconds);

typedef struct {
    double sunrise, sunset; /* the day's first rise and last set; NaN if there is none */
    double length_s;        /* the total time that the Sun is up */
    double noon_altitude;   /* the altitude when the Sun crosses the meridian */
} tl_daylight;

tl_daylight tl_daylight_of(const tl_solar_day *day);
