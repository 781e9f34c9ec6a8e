/* Reads and writes dates and times as text. */
#pragma once

#include "base/error.h"
#include "sim/calendar.h"

typedef struct {
    double unix_seconds;
    bool is_date;        /* the text had no time of day, so the instant is the start of that date */
    double utc_midnight; /* 00:00 UTC on the date that the text gives */
    bool is_local;       /* the text had no offset, and `unix_seconds` takes it as UTC */
} tl_instant;

/* Reads an ISO 8601 date with an optional time and time zone, or a number of Unix seconds. The year
 * must be from 1600 to 2400. Pass the text through tl_tidy() first.
 *
 * A number of four digits is read as a year, and 8, 12 or 14 digits that look like a date as a
 * date, unless the unit "s" follows. The month may be an English word. A time without a zone is in
 * UTC. A space may replace the T. A space may also replace the + of a zone offset, because URL
 * decoding turns + into a space. */
bool tl_read_instant(const char *text, tl_instant *instant, tl_error *error);

/* Like tl_read_instant(), but gives only the Unix seconds. */
bool tl_read_time(const char *text, double *unix_seconds, tl_error *error);

/* Returns a text that tl_read_time() parses back to exactly this time. The text is a plain number,
 * unless that number would be mistaken for a date. */
tl_timestamp tl_time_text(double unix_seconds);
