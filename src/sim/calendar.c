/* Converts between Gregorian dates and Unix time. */
#include "sim/calendar.h"

#include "base/angle.h"

#include <stdbool.h>
#include <stdio.h>

double tl_clamp_to_supported_years(double unix_seconds) {
    return fmin(fmax(unix_seconds, TL_FIRST_UNIX), TL_LAST_UNIX);
}

int tl_days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && is_leap_year);
}

static int days_before(int year) {
    int past = year - 1;
    return 365 * past + past / 4 - past / 100 + past / 400;
}

double tl_new_year(int year) {
    return TL_DAY_S * (days_before(year) - days_before(1970));
}

double tl_unix_from_date(tl_date date) {
    int days = date.day - 1;
    for (int month = 1; month < date.month; month++)
        days += tl_days_in_month(date.year, month);
    return tl_new_year(date.year) + TL_DAY_S * days;
}

tl_date tl_date_from_unix(double unix_seconds) {
    /* An estimate from the mean length of a year is wrong by at most one year. So the search starts
     * one year after the estimate, and counts back. */
    tl_date date = {1971 + (int)floor(unix_seconds / (365.2425 * TL_DAY_S)), 1, 1};
    while (tl_new_year(date.year) > unix_seconds)
        date.year--;
    date.day += (int)((floor(unix_seconds) - tl_new_year(date.year)) / TL_DAY_S);
    while (date.day > tl_days_in_month(date.year, date.month))
        date.day -= tl_days_in_month(date.year, date.month++);
    return date;
}

tl_timestamp tl_format_time(double unix_seconds) {
    tl_date date = tl_date_from_unix(unix_seconds);
    int second = (int)tl_mod(floor(unix_seconds), TL_DAY_S);
    tl_timestamp stamp;
    snprintf(stamp.text, sizeof stamp.text, "%04d-%02d-%02dT%02d:%02d:%02dZ", date.year, date.month,
             date.day, second / 3600, second / 60 % 60, second % 60);
    return stamp;
}
