/* Internal declarations that the catalogue readers share. Each reader takes UTF-8 text whose lines
 * end in \n, and may modify it in place. */
#pragma once

#include "formats/catalogue.h"

/* The number of orbital elements in a message. */
enum { OMM_ELEMENTS = 6 };

/* Statistics on the precision of a file's numbers, which show whether a spreadsheet
 * rounded them. */
typedef struct {
    int count, first_line;
    /* For each element, the largest number of decimals in any message. */
    int decimals[OMM_ELEMENTS];
    double first_epoch;
    bool is_csv;
    bool epochs_differ;
    bool has_spreadsheet_date; /* an epoch has a space in place of the T */
    bool has_odd_minute;       /* an epoch is not a multiple of 5 minutes */
    bool has_seconds, has_fraction;
} omm_precision;

typedef struct {
    tl_catalogue *catalogue;
    omm_precision precision;
    int capacity;
    bool has_failed; /* a limit was exceeded or memory ran out; `error` says which */
    tl_error *error;
} reader;

#define TL_CUT_SHORT "the file ends here and is cut short. Download it again."

/* Defined in catalogue.c. */
void tl_catalogue_warn(reader *in, int line, const char *message);
/* Adds the elements to the catalogue. If they are out of range, it leaves them out with a
 * warning. */
void tl_catalogue_add(reader *in, int line, tl_elements *elements, const char *name);
/* Returns the line at the cursor as a C string and moves past it. Returns NULL at the end of the
 * text. */
char *tl_cut_line(char **cursor);
bool tl_ends_within_line(const char *text);
/* Removes leading and trailing blanks in place. */
char *tl_trim(char *text);

/* Defined in tle.c. */
/* Reads a catalogue number in digits or in Alpha-5 form. Alpha-5 writes numbers of 100000 and above
 * as a letter and four digits. The letter A stands for 10, B for 11, and so on, but I and O are
 * skipped. */
bool tl_read_catalogue_number(const char *text, uint32_t *id);
void tl_read_tle(reader *in, char *text);

/* Defined in omm.c. A record collects the values of one OMM message, whatever the file's syntax. */
enum { OMM_KEYS = 14 };
typedef struct {
    int line;
    char *values[OMM_KEYS];
} omm_record;

/* Returns the key's index in omm_record.values, or −1 for a key that is not needed. */
int tl_omm_key(const char *name);
/* Stores a value in the record. A repeated key marks the start of the next message, so in that case
 * the record is first finished and cleared. */
void tl_omm_set(reader *in, omm_record *record, int line, int key, char *value);
/* Adds the record's object to the catalogue, and then clears the record. An invalid record gives a
 * warning, and an empty one is ignored. */
void tl_omm_finish(reader *in, omm_record *record);
/* Warns that the file is truncated at this line, and discards the incomplete record. */
void tl_omm_cut_short(reader *in, omm_record *record, int line);
/* Returns whether a value looks like a drag term whose exponent was cut off by the end of the file.
 * Such a value has no E and a magnitude of 0.1 or more, which is implausibly large. */
bool tl_omm_lacks_exponent(int key, const char *value);

/* Defined in omm_precision.c. */
/* Adds one message to the statistics. `elements` holds the texts of the six elements. */
void tl_omm_note_precision(reader *in, int line, char *const *elements, const char *epoch_text,
                           double epoch);
/* Fails if the elements or epochs were rounded so much that the positions would be wrong. */
bool tl_omm_check_precision(reader *in);

/* Defined in omm_json.c, omm_xml.c, omm_kvn.c and omm_csv.c. */
void tl_read_omm_json(reader *in, char *text);
void tl_read_omm_xml(reader *in, char *text);
void tl_read_omm_kvn(reader *in, char *text);
void tl_read_omm_csv(reader *in, char *text);
