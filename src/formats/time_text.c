/* Parses dates and times: ISO 8601, dates with English month names, and Unix seconds. */
#include "formats/time_text.h"

#include "base/scan.h"
#include "base/writer.h"
#include "sim/calendar.h"
#include "sim/timescale.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct {
    tl_date date;
    bool has_clock;
    int hour, minute, second;
    double fraction;
    bool has_zone;
    int offset_sign, offset_hour, offset_minute;
} fields;

static const char *const months[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static bool scan_date_separator(const char **c) {
    return tl_scan_word(c, "-") || tl_scan_word(c, "/") || tl_scan_word(c, ".");
}

/* Scans a numeric date with the year first. If the day or the month is missing, it is taken to be
 * 1. */
static bool scan_date(const char **c, tl_date *date) {
    *date = (tl_date){0, 1, 1};
    if (!tl_scan_digits(c, 4, 4, &date->year))
        return false;
    if (!scan_date_separator(c))
        return !**c ||
               (tl_scan_digits(c, 2, 2, &date->month) && tl_scan_digits(c, 2, 2, &date->day));
    return tl_scan_digits(c, 1, 2, &date->month) &&
           (!**c || (scan_date_separator(c) && tl_scan_digits(c, 1, 2, &date->day)));
}

/* Scans minutes or seconds: two digits, with or without a colon before them. */
static bool scan_minutes_or_seconds(const char **c, int *value) {
    const char *digits = *c + (**c == ':');
    if (!tl_scan_digits(&digits, 2, 2, value))
        return false;
    *c = digits;
    return true;
}

static bool scan_clock(const char **c, fields *time) {
    if (!tl_scan_digits(c, 1, 2, &time->hour))
        return false;
    bool has_seconds =
        scan_minutes_or_seconds(c, &time->minute) && scan_minutes_or_seconds(c, &time->second);
    if (has_seconds && (**c == '.' || **c == ',') && tl_is_digit((*c)[1])) {
        double place = 1;
        for (++*c; tl_is_digit(**c); ++*c) {
            place /= 10;
            time->fraction += place * (**c - '0');
        }
    }
    const char *suffix = *c;
    tl_scan_spaces(&suffix);
    bool is_pm = tl_scan_word(&suffix, "pm");
    if (time->hour >= 1 && time->hour <= 12 && (is_pm || tl_scan_word(&suffix, "am"))) {
        time->hour = time->hour % 12 + 12 * is_pm;
        *c = suffix;
    }
    return true;
}

static bool scan_zone(const char **c, fields *time) {
    bool spaced = tl_scan_spaces(c);
    time->has_zone = **c;
    if (tl_scan_word(c, "Z"))
        return true;
    if (tl_scan_word(c, "UTC") || tl_scan_word(c, "UT") || tl_scan_word(c, "GMT"))
        spaced = tl_scan_spaces(c);
    if (!**c)
        return true;
    time->offset_sign = **c == '-' ? -1 : 1;
    bool has_sign = tl_scan_word(c, "-") || tl_scan_word(c, "+");
    if (!(has_sign || spaced) || !tl_scan_digits(c, has_sign ? 1 : 2, 2, &time->offset_hour))
        return false;
    /* A zone offset without a sign must have minutes as well as hours. Otherwise "12 05", which may
     * mean 12:05, would be read as 12:00 with an offset of 5 hours. */
    return scan_minutes_or_seconds(c, &time->offset_minute) || has_sign;
}

static bool scan_month_name(const char **c, int *month) {
    for (int i = 0; i < TL_COUNT(months); i++) {
        const char short_name[] = {months[i][0], months[i][1], months[i][2], '\0'};
        if (tl_scan_word(c, months[i]) || tl_scan_word(c, short_name)) {
            *month = i + 1;
            return true;
        }
    }
    return false;
}

static const char *past_punctuation(const char *c) {
    return c + strspn(c, " ,.-");
}

/* Scans forms such as "21 June 2026", "Jun 21, 2026" and "June 2026". */
static bool scan_date_in_words(const char **cursor, tl_date *date) {
    const char *c = *cursor;
    bool month_first = scan_month_name(&c, &date->month);
    c = month_first ? past_punctuation(c) : c;
    date->day = 1;
    bool has_day = !month_first || strspn(c, DIGITS) != 4;
    if (has_day && (!tl_scan_digits(&c, 1, 2, &date->day) || tl_is_digit(*c)))
        return false;
    c = past_punctuation(c);
    if (!month_first && !scan_month_name(&c, &date->month))
        return false;
    c = past_punctuation(c);
    if (!tl_scan_digits(&c, 4, 4, &date->year) || tl_is_digit(*c))
        return false;
    *cursor = c + (*c == ',');
    return true;
}

/* Scans a date with an optional time and zone. On failure, the cursor is left at the first
 * character that was not understood. */
static bool scan_fields(const char **c, fields *time) {
    if (!scan_date_in_words(c, &time->date) && !scan_date(c, &time->date))
        return false;
    tl_scan_spaces(c);
    time->has_clock = tl_scan_word(c, "T") || tl_is_digit(**c);
    return (!time->has_clock || scan_clock(c, time)) && scan_zone(c, time) && !**c;
}

static bool is_accepted_year(int year) {
    return year >= TL_FIRST_YEAR && year <= TL_LAST_YEAR;
}

typedef enum { UNIX_SECONDS, CALENDAR_DIGITS, AMBIGUOUS } number_kind;

/* Returns whether a number of eight digits was probably meant as a date, even an invalid date such
 * as 20261321, 15000101 or 21062026. Any other number, such as 86400000, is taken as Unix
 * seconds. */
static bool resembles_date(const char *text) {
    int first = 0;
    int last = 0;
    tl_scan_digits(&text, 4, 4, &first);
    tl_scan_digits(&text, 4, 4, &last);
    bool ends_as_date = last / 100 >= 1 && last / 100 <= 12 && last % 100 >= 1 && last % 100 <= 31;
    return ends_as_date || is_accepted_year(first) || (is_accepted_year(last) && first <= 3112);
}

/* Decides whether a bare number is Unix seconds or a date without separators. */
static number_kind kind_of_number(const char *text) {
    size_t digits = strspn(text, DIGITS);
    const char *rest = text + digits;
    if (!*rest && (digits == 4 || (digits == 8 && resembles_date(text))))
        return CALENDAR_DIGITS;
    int year = 0;
    int month = 0;
    bool has_year = tl_scan_digits(&text, 4, 4, &year) && is_accepted_year(year);
    bool has_month = has_year && tl_scan_digits(&text, 2, 2, &month) && month >= 1 && month <= 12;
    if (!*rest && has_month && (digits == 12 || digits == 14))
        return CALENDAR_DIGITS;
    /* 202606, 2026.06 and 2026.5 look like months or years, but could also be Unix seconds. */
    bool has_short_fraction = *rest == '.' && strlen(rest) <= 4;
    if ((has_month && digits == 6 && !*rest) || (has_year && digits == 4 && has_short_fraction))
        return AMBIGUOUS;
    return UNIX_SECONDS;
}

static bool refuse_years(const char *text, tl_error *error) {
    return tl_fail(error, "%s is outside the years %d to %d.", tl_quote(text).text, TL_FIRST_YEAR,
                   TL_LAST_YEAR);
}

static bool check_date(const char *text, tl_date date, tl_error *error) {
    if (date.year < TL_FIRST_YEAR - 1 || date.year > TL_LAST_YEAR + 1)
        return refuse_years(text, error);
    bool has_month = date.month >= 1 && date.month <= 12;
    if (has_month && date.day >= 1 && date.day <= tl_days_in_month(date.year, date.month))
        return true;
    tl_fail(error, "%s does not exist.", tl_quote(text).text);
    if (has_month)
        return tl_fail_more(error, " %s %d has %d days.", months[date.month - 1], date.year,
                            tl_days_in_month(date.year, date.month));
    tl_fail_more(error, " The order is year, month, day, and months run from 1 to 12.");
    bool is_swapped = date.month > 12 && date.day >= 1 && date.day <= 12 &&
                      date.month <= tl_days_in_month(date.year, date.day);
    return is_swapped &&
           tl_fail_more(error, " Did you mean %d-%02d-%02d?", date.year, date.day, date.month);
}

static bool resolve_fields(const char *text, const fields *time, tl_instant *instant,
                           tl_error *error) {
    if (!check_date(text, time->date, error))
        return false;
    double midnight = tl_unix_from_date(time->date);
    int offset = time->offset_sign * (60 * time->offset_hour + time->offset_minute);
    double seconds = midnight + 60 * (60 * time->hour + time->minute - offset) + time->second;
    /* Unix time cannot represent a leap second, so 23:59:60 counts as the following midnight. */
    bool is_leap = time->second == 60 && tl_follows_leap_second(seconds);
    bool ends_day = time->hour == 24 && time->minute + time->second + time->fraction == 0;
    if ((time->hour > 23 && !ends_day) || time->minute > 59 || (time->second > 59 && !is_leap))
        return tl_fail(error, "%s does not exist. A day runs from 00:00:00 to 23:59:59.",
                       tl_quote(text).text);
    if (time->offset_hour > 14 || time->offset_minute > 59)
        return tl_fail(error, "%s does not exist. Offsets from UTC reach 14:00 at most.",
                       tl_quote(text).text);
    *instant = (tl_instant){seconds + (is_leap ? 0 : time->fraction), !time->has_clock, midnight,
                            !time->has_zone};
    return true;
}

/* Explains why a text is not a time. A date with the year last is refused, because 06/07/2026 could
 * be in June or July. */
static bool refuse(const char *text, tl_error *error) {
    const char *c = text;
    int first = 0;
    int second = 0;
    fields time = {0};
    if (tl_scan_digits(&c, 1, 2, &first) && scan_date_separator(&c) &&
        tl_scan_digits(&c, 1, 2, &second) && scan_date_separator(&c) &&
        tl_scan_digits(&c, 4, 4, &time.date.year)) {
        int low = first < second ? first : second;
        int high = first + second - low;
        tl_fail(error, "%s needs the year first, then month and day. Did you mean %d-%02d-%02d",
                tl_quote(text).text, time.date.year, low, high);
        if (high <= 12 && high != low)
            tl_fail_more(error, " or %d-%02d-%02d", time.date.year, high, low);
        return tl_fail_more(error, "?");
    }
    c = text;
    scan_fields(&c, &time);
    if (time.has_clock && tl_is_letter(*c) && c[-1] == ' ')
        return tl_fail(error,
                       "%s has a zone's name, and those are ambiguous. Write its offset from UTC, "
                       "such as +01:00, in place of %s.",
                       tl_quote(text).text, tl_quote(c).text);
    return tl_fail(error,
                   "%s is not a time. Write now, Unix seconds, or a date such as 2026-06-21, "
                   "2026-06-21 12:00 or 2026-06-21T12:00+05:30.",
                   tl_quote(text).text);
}

static bool is_accepted(double unix_seconds) {
    return unix_seconds >= TL_FIRST_UNIX && unix_seconds <= TL_LAST_UNIX;
}

static bool read_calendar(const char *text, tl_instant *instant, tl_error *error) {
    const char *c = text;
    fields time = {0};
    if (!scan_fields(&c, &time))
        return refuse(text, error);
    return resolve_fields(text, &time, instant, error) &&
           (is_accepted(instant->unix_seconds) || refuse_years(text, error));
}

bool tl_read_instant(const char *text, tl_instant *instant, tl_error *error) {
    const char *c = text;
    double number = 0;
    bool is_number = tl_scan_number(&c, &number);
    bool has_unit = tl_is_word(c + (*c == ' '), "s");
    if (!is_number || (*c && !has_unit))
        return read_calendar(text, instant, error);
    number_kind kind = has_unit ? UNIX_SECONDS : kind_of_number(text);
    if (kind == UNIX_SECONDS) {
        *instant = (tl_instant){number};
        if (is_accepted(number))
            return true;
        refuse_years(text, error);
        return number > 1e11 && is_accepted(number / 1000) &&
               tl_fail_more(error, " Unix time counts seconds, not milliseconds. Did you mean %s?",
                            tl_format_number(number / 1000).text);
    }
    if (kind == AMBIGUOUS)
        tl_fail(error, "%s could be a date or Unix seconds. Write a month as 2026-06.",
                tl_quote(text).text);
    else if (read_calendar(text, instant, error))
        return true;
    return tl_fail_more(error, " For Unix seconds, write \"%s s\".", text);
}

bool tl_read_time(const char *text, double *unix_seconds, tl_error *error) {
    tl_instant instant = {0};
    bool ok = tl_read_instant(text, &instant, error);
    *unix_seconds = instant.unix_seconds;
    return ok;
}

tl_timestamp tl_time_text(double unix_seconds) {
    tl_digits number = tl_format_number(unix_seconds);
    bool is_plain = kind_of_number(number.text) == UNIX_SECONDS;
    if (!is_plain && unix_seconds == floor(unix_seconds))
        return tl_format_time(unix_seconds);
    tl_timestamp written;
    snprintf(written.text, sizeof written.text, "%s%s", number.text, is_plain ? "" : " s");
    return written;
}
