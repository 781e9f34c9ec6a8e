/* The Gregorian calendar in UTC. A Unix day always has 86400 seconds. */
#pragma once

#define TL_HOUR_S 3600.0
#define TL_DAY_S 86400.0

/* The astronomical series are valid for this range of years. The two macros give the same range in
 * Unix seconds. */
enum { TL_FIRST_YEAR = 1600, TL_LAST_YEAR = 2400 };
#define TL_FIRST_UNIX (-11676096000.0)
#define TL_LAST_UNIX 13601087999.999

/* Clamps a time to the years 1600 to 2400. Unlike tl_clamp(), it turns NaN into a valid time. */
double tl_clamp_to_supported_years(double unix_seconds);

typedef struct {
    int year, month, day; /* month and day count from 1 */
} tl_date;

int tl_days_in_month(int year, int month);

/* Returns the Unix time of the midnight that starts a date, for any year after 0. */
double tl_unix_from_date(tl_date date);
tl_date tl_date_from_unix(double unix_seconds);

double tl_new_year(int year);

typedef struct {
    char text[48];
} tl_timestamp;

/* Formats a time like 2026-06-21T12:00:00Z, rounded down to the second. */
tl_timestamp tl_format_time(double unix_seconds);
