/* What the readers of the catalogue formats share. Each takes UTF-8 text whose lines end in \n,
 * and may cut it up in place. */
#pragma once

#include "formats/catalogue.h"

/* The six elements, in the order of an OMM's keys. */
enum { OMM_ELEMENTS = 6 };

/* How finely the messages of a file are written, which tells whether a spreadsheet rounded them. */
typedef struct {
    int count, first_line;
    int decimals[OMM_ELEMENTS]; /* the most that any message has */
    double first_epoch;
    bool is_csv;
    bool epochs_differ;
    bool has_spreadsheet_date; /* with a space in place of the T */
    bool has_odd_minute;       /* one that is no multiple of 5 */
    bool has_seconds, has_fraction;
} omm_precision;

typedef struct {
    tl_catalogue *catalogue;
    omm_precision precision;
    int capacity;
    bool has_failed; /* past a limit or out of memory; the error says which */
    tl_error *error;
} reader;

#define TL_CUT_SHORT "the file ends here and is cut short. Download it again."

/* catalogue.c */
void tl_catalogue_warn(reader *in, int line, const char *message);
/* Checks the elements' ranges, and adds them or warns. */
void tl_catalogue_add(reader *in, int line, tl_elements *elements, const char *name);
/* Ends the line at the cursor and moves past it; NULL at the end of the text. */
char *tl_cut_line(char **cursor);
bool tl_ends_within_line(const char *text);
/* Cuts off the blanks round a text. */
char *tl_trim(char *text);

/* tle.c */
/* Digits; or, from 100000, a letter from A for 10, without I and O, and four digits ("Alpha-5"). */
bool tl_read_catalogue_number(const char *text, uint32_t *id);
void tl_read_tle(reader *in, char *text);

/* omm.c: one message, gathered key by key in whatever syntax. */
enum { OMM_KEYS = 14 };
typedef struct {
    int line;
    char *values[OMM_KEYS];
} omm_record;

/* The key's place among the values, or −1 for one that does not matter. */
int tl_omm_key(const char *name);
/* A key that the record has already starts the next one. */
void tl_omm_set(reader *in, omm_record *record, int line, int key, char *value);
/* Adds the record, if it has anything, and empties it. */
void tl_omm_finish(reader *in, omm_record *record);
/* Warns that the file is cut short at a line, and leaves out the record if it has anything. */
void tl_omm_cut_short(reader *in, omm_record *record, int line);
/* Whether a number that ends a file has plainly lost its exponent. */
bool tl_omm_lacks_exponent(int key, const char *value);

/* omm_precision.c */
/* `elements` are the texts of the six. */
void tl_omm_note_precision(reader *in, int line, char *const *elements, const char *epoch_text,
                           double epoch);
/* False, with a message, if the elements were rounded so far that their places would be wrong. */
bool tl_omm_check_precision(reader *in);

/* omm_json.c, omm_xml.c, omm_kvn.c and omm_csv.c */
void tl_read_omm_json(reader *in, char *text);
void tl_read_omm_xml(reader *in, char *text);
void tl_read_omm_kvn(reader *in, char *text);
void tl_read_omm_csv(reader *in, char *text);
