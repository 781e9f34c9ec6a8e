/* Reads and searches satellite catalogues. The format is recognised by content: two-line element
 * sets (TLE), with or without names, or CCSDS Orbit Mean-Elements Messages (OMM) in JSON, CSV, XML
 * or KVN. */
#pragma once

#include "base/error.h"
#include "base/writer.h"
#include "sim/elements.h"

enum { TL_CATALOGUE_MAX_BYTES = 128 << 20, TL_CATALOGUE_MAX_OBJECTS = 200000 };

typedef struct {
    tl_elements *objects; /* in the file's order */
    int count;
    tl_writer warnings; /* one line for each problem, such as an entry that was left out */
    /* Counts all warnings, although only the first 1000 get a line in `warnings`. */
    int warning_count;
} tl_catalogue;

/* Reads a catalogue. Returns false if, for example, the file has no usable entry, exceeds a limit,
 * or has numbers that a spreadsheet rounded. */
bool tl_read_catalogue(const uint8_t *bytes, size_t size, tl_catalogue *catalogue, tl_error *error);

/* Finds an object by its catalogue number, in digits or Alpha-5 form, or by its name. If the object
 * has several element sets, returns the set whose epoch is nearest to the time. Returns NULL and
 * sets the error if no object is found, or if several objects have that name. */
const tl_elements *tl_catalogue_find(const tl_catalogue *catalogue, const char *wanted,
                                     double unix_seconds, tl_error *error);

/* Returns the element set with this number whose epoch is nearest the time, or NULL. */
const tl_elements *tl_catalogue_nearest(const tl_catalogue *catalogue, uint32_t id,
                                        double unix_seconds);

typedef enum { TL_NO_MATCH, TL_INNER_MATCH, TL_START_MATCH, TL_WHOLE_MATCH } tl_match;

/* Rates how well a search text matches an object, ignoring case. The text may be the full catalogue
 * number, any part of the name, or several words of the name. A whole name also matches without its
 * spaces and punctuation. An empty text matches every object. */
tl_match tl_catalogue_match(const tl_elements *object, const char *search);

void tl_catalogue_free(tl_catalogue *catalogue);
