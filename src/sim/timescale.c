/* The table of leap seconds, and the conversion from UTC to Terrestrial Time (TT). */
#include "sim/timescale.h"

#include "base/macros.h"
#include "sim/calendar.h"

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

double tl_tt_minus_utc(double unix_seconds) {
    const double tt_minus_tai = 32.184;
    const double tai_minus_utc_in_1972 = 10;
    int leaps = TL_COUNT(leap_seconds);
    while (leaps > 0 && unix_seconds < leap_seconds[leaps - 1])
        leaps--;
    return tt_minus_tai + tai_minus_utc_in_1972 + leaps;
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
