/* A growable string (a string builder), and a JSON writer on top of it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A growable string, which the caller initialises with {0}. After a failed allocation, `failed` is
 * set and further writes do nothing. */
typedef struct {
    char *text;
    size_t length, capacity;
    bool failed;
} tl_writer;

/* Empties the text and clears `failed`, but keeps the memory for reuse. */
void tl_writer_clear(tl_writer *writer);
void tl_writer_free(tl_writer *writer);
void tl_write(tl_writer *writer, const char *text);

typedef struct {
    char text[32];
} tl_digits;

/* Formats a finite number with the fewest digits that parse back to exactly the same number. The
 * result does not depend on the C locale. */
tl_digits tl_format_number(double number);

/* The JSON functions below insert commas as needed. Pass a NULL key for an array element or the
 * root. */
void tl_json_open(tl_writer *writer, const char *key, char bracket);
void tl_json_close(tl_writer *writer, char bracket);
/* Writes `json` as it is, without quotes or escapes. Use it for values such as true. */
void tl_json_literal(tl_writer *writer, const char *key, const char *json);
/* Writes a quoted string, or null if `text` is NULL. */
void tl_json_string(tl_writer *writer, const char *key, const char *text);
/* Writes a number, or null if it is infinite or NaN. */
void tl_json_number(tl_writer *writer, const char *key, double number);
void tl_json_numbers(tl_writer *writer, const char *key, const double *numbers, int count);
