/* Reads and writes dates and times as text. */
#pragma once

#include "base/error.h"
#include "sim/calendar.h"

typedef struct {
    double unix_seconds;
    bool is_date;        /* the text had no time of day, so the instant is the start of that date */
    double utc_midnight; /* 00:00 UTC on the date that the text gives */
} tl_instant;

/* Reads an ISO 8601 date with an optional time and zone, or Unix seconds, in the years 1600 to
 * 2400. Four digits are a year and eight are a date, unless the unit "s" follows them. A time
 * without a zone is UTC. A space may replace the T, and also the + of an offset, because URL
 * decoding turns + into a space. The month may be an English word. Pass the text through tl_tidy()
 * first. */
bool tl_read_instant(const char *text, tl_instant *instant, tl_error *error);

/* Like tl_read_instant(), but gives only the Unix seconds. */
bool tl_read_time(const char *text, double *unix_seconds, tl_error *error);

/* Returns text that tl_read_time() reads back exactly. It is a plain number, unless that number
 * would look like a date. */
tl_timestamp tl_time_text(double unix_seconds);
