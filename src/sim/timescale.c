/* The conversion from UTC to Terrestrial Time (TT), by the table of leap seconds and by ΔT. */
#include "sim/timescale.h"

#include "base/angle.h"
#include "base/macros.h"
#include "sim/calendar.h"
#include "sim/delta_t_table.h"

#define JULIAN_YEAR_S (365.25 * TL_DAY_S)

/* The table of leap seconds is used between these times. Move the second one forward as the IERS
 * announces that further years have no leap second. */
#define LEAP_SECONDS_FROM 63072000.0    /* 1972-01-01 */
#define LEAP_SECONDS_UNTIL 1830297600.0 /* 2028-01-01 */

/* The Unix time of the midnight after each leap second, from Bulletin C of the IERS. */
static const double leap_seconds[] = {
    78796800,   /* 1972-07-01 */
    94694400,   /* 1973-01-01 */
    126230400,  /* 1974-01-01 */
    157766400,  /* 1975-01-01 */
    189302400,  /* 1976-01-01 */
    220924800,  /* 1977-01-01 */
    252460800,  /* 1978-01-01 */
    283996800,  /* 1979-01-01 */
    315532800,  /* 1980-01-01 */
    362793600,  /* 1981-07-01 */
    394329600,  /* 1982-07-01 */
    425865600,  /* 1983-07-01 */
    489024000,  /* 1985-07-01 */
    567993600,  /* 1988-01-01 */
    631152000,  /* 1990-01-01 */
    662688000,  /* 1991-01-01 */
    709948800,  /* 1992-07-01 */
    741484800,  /* 1993-07-01 */
    773020800,  /* 1994-07-01 */
    820454400,  /* 1996-01-01 */
    867715200,  /* 1997-07-01 */
    915148800,  /* 1999-01-01 */
    1136073600, /* 2006-01-01 */
    1230768000, /* 2009-01-01 */
    1341100800, /* 2012-07-01 */
    1435708800, /* 2015-07-01 */
    1483228800, /* 2017-01-01 */
};

static int leap_seconds_before(double unix_seconds) {
    int leaps = TL_COUNT(leap_seconds);
    while (leaps > 0 && unix_seconds < leap_seconds[leaps - 1])
        leaps--;
    return leaps;
}

bool tl_follows_leap_second(double unix_seconds) {
    return leap_seconds_before(unix_seconds) > leap_seconds_before(unix_seconds - 1);
}

/* Interpolates in the table of observed values. Before its start, the first value holds. */
static double observed_delta_t(double unix_seconds) {
    const int last = TL_COUNT(historical_delta_t) - 1;
    double steps = (unix_seconds - LEAP_SECONDS_FROM) / (DELTA_T_STEP_YEARS * JULIAN_YEAR_S);
    double position = tl_clamp(last + steps, 0, last);
    int index = tl_min((int)position, last - 1);
    int change = historical_delta_t[index + 1] - historical_delta_t[index];
    return (historical_delta_t[index] + change * (position - index)) / 100;
}

/* Stephenson, Morrison and Hohenkerk (2016) find that the day is 1.78 t − 4.0 sin(2π t / 15)
 * milliseconds longer than 86,400 s, where t counts centuries from 1825. This function is the
 * integral of that formula, so it gives ΔT apart from a constant. */
static double long_term_delta_t(double unix_seconds) {
    const double seconds_per_century = 36.525; /* for each millisecond of the day's length */
    const double rate = TL_TURN / 15;
    double t = 1.75 + (unix_seconds - TL_J2000_UNIX) / (100 * JULIAN_YEAR_S);
    return seconds_per_century * (1.78 * t * t / 2 + 4.0 / rate * cos(rate * t));
}

double tl_tt_minus_utc(double unix_seconds) {
    if (unix_seconds < LEAP_SECONDS_FROM)
        return observed_delta_t(unix_seconds);
    const double tt_minus_tai = 32.184;
    const double tai_minus_utc_in_1972 = 10;
    double seconds = tt_minus_tai + tai_minus_utc_in_1972 + leap_seconds_before(unix_seconds);
    if (unix_seconds > LEAP_SECONDS_UNTIL)
        seconds += long_term_delta_t(unix_seconds) - long_term_delta_t(LEAP_SECONDS_UNTIL);
    return seconds;
}

double tl_centuries_tt(double unix_seconds) {
    return (unix_seconds - TL_J2000_UNIX + tl_tt_minus_utc(unix_seconds)) / (36525 * TL_DAY_S);
}

double tl_time_polynomial(const double coefficients[5], double centuries) {
    double sum = 0;
    for (int power = 4; power >= 0; power--)
        sum = sum * centuries + coefficients[power];
    return sum;
}
