/* Instants as people write them. */
#pragma once

#include "base/error.h"
#include "sim/calendar.h"

typedef struct {
    double unix_seconds;
    bool is_date;        /* the text gave no time of day, so the instant is the start of the date */
    double utc_midnight; /* that starts the date in the text */
} tl_instant;

/* Reads an ISO 8601 date with an optional time and zone, or Unix seconds, in the years 1600 to
 * 2400. Four digits are a year and eight are a date, unless the unit "s" follows them. Without a
 * zone the time is UTC. A space may stand for the T, and for the + of an offset, as that is what a
 * URL makes of it. The month may be an English word. The text has been through tl_tidy. */
bool tl_read_instant(const char *text, tl_instant *instant, tl_error *error);

/* The same, for a caller that needs only the Unix seconds. */
bool tl_read_time(const char *text, double *unix_seconds, tl_error *error);

/* Text that tl_read_time reads back exactly. It is a plain number, unless that looks like a date.
 */
tl_timestamp tl_time_text(double unix_seconds);
