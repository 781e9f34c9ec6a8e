/* The textbook and the precise model of the Sun, behind one interface. */
#include "sim/sun_model.h"

#include "sim/calendar.h"
#include "sim/sun.h"

#define TEXTBOOK_YEAR_S 31557600.0
#define TEXTBOOK_SOLSTICE_UNIX (-864000.0) /* ten days before New Year */
#define TEXTBOOK_OBLIQUITY (23.4 * TL_DEGREE)

/* The mean Sun is an imaginary Sun that moves at a constant rate. It crosses the Greenwich meridian
 * at 12:00 every day. */
static double mean_sun_longitude(double unix_seconds) {
    return TL_PI * (1 - 2 * tl_mod(unix_seconds, TL_DAY_S) / TL_DAY_S);
}

double tl_equation_of_time(double unix_seconds, tl_lat_lon subsolar) {
    return tl_wrap_angle(mean_sun_longitude(unix_seconds) - subsolar.lon);
}

static tl_lat_lon textbook_subsolar(double unix_seconds) {
    double season = tl_phase(unix_seconds - TEXTBOOK_SOLSTICE_UNIX, TEXTBOOK_YEAR_S);
    return (tl_lat_lon){-TEXTBOOK_OBLIQUITY * cos(season), mean_sun_longitude(unix_seconds)};
}

static double textbook_obliquity(double unix_seconds) {
    (void)unix_seconds;
    return TEXTBOOK_OBLIQUITY;
}

static double textbook_season_start(int year, int quarter) {
    return TEXTBOOK_SOLSTICE_UNIX + TEXTBOOK_YEAR_S * (year - 1970 + (quarter + 1) / 4.0);
}

const tl_sun_model tl_textbook_sun = {
    .subsolar = textbook_subsolar,
    .rough_subsolar = textbook_subsolar,
    .obliquity = textbook_obliquity,
    .season_start = textbook_season_start,
};

static tl_lat_lon precise_subsolar(double unix_seconds) {
    tl_sun sun = tl_sun_at(unix_seconds);
    return tl_subsolar_point(&sun);
}

static tl_lat_lon rough_subsolar(double unix_seconds) {
    tl_sun sun = tl_rough_sun_at(unix_seconds);
    return tl_subsolar_point(&sun);
}

static double precise_obliquity(double unix_seconds) {
    return tl_rough_sun_at(unix_seconds).obliquity;
}

const tl_sun_model tl_precise_sun = {
    .subsolar = precise_subsolar,
    .rough_subsolar = rough_subsolar,
    .obliquity = precise_obliquity,
    .season_start = tl_season_start,
    /* This is the value at 1 au. The parallax varies by 0.15″ during the year. */
    .parallax = 8.794 * TL_ARCSECOND,
};
