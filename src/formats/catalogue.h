/* Catalogues of satellites, recognised by their content: two-line element sets with or without
 * names, and CCSDS Orbit Mean-Elements Messages (OMM) as JSON, CSV, XML or KVN. */
#pragma once

#include "base/error.h"
#include "base/writer.h"
#include "sim/elements.h"

enum { TL_CATALOGUE_MAX_BYTES = 128 << 20, TL_CATALOGUE_MAX_OBJECTS = 200000 };

typedef struct {
    tl_elements *objects; /* in the file's order */
    int count;
    tl_writer warnings; /* a line for each wrong checksum and each entry that was left out */
    int warning_count;  /* with those past the thousandth, which have no line */
} tl_catalogue;

/* False if nothing in the file can be used, or it is past a limit. */
bool tl_read_catalogue(const uint8_t *bytes, size_t size, tl_catalogue *catalogue, tl_error *error);

/* The object with this number, Alpha-5 number or name; of several, the one whose epoch is nearest a
 * time. NULL, with a message, if there is none. */
const tl_elements *tl_catalogue_find(const tl_catalogue *catalogue, const char *wanted,
                                     double unix_seconds, tl_error *error);

/* Of the element sets with this number, the one whose epoch is nearest a time; or NULL. */
const tl_elements *tl_catalogue_nearest(const tl_catalogue *catalogue, uint32_t id,
                                        double unix_seconds);

typedef enum { TL_NO_MATCH, TL_INNER_MATCH, TL_START_MATCH, TL_WHOLE_MATCH } tl_match;

/* How well a search fits an object: its whole number, any part of its name, or several of the
 * name's words, in either case and with any punctuation. */
tl_match tl_catalogue_match(const tl_elements *object, const char *search);

void tl_catalogue_free(tl_catalogue *catalogue);
