/* The carrying out of one errand, slice by slice. */
#pragma once

#include "formats/terrain/patch.h"

/* No slice is longer, unless one row is. */
enum { TL_SLICE_BYTES = 4 << 20 };

typedef struct {
    tl_raster raster;
    double black, white; /* the values that those are in a picture */
    size_t slice_bytes;
    tl_patch *patch; /* the caller's to free; whole once no slice is left */
    int runs_done;
} tl_reading;

/* Takes the place of any earlier errand. False if it is not within the raster, or memory ran out.
 */
bool tl_reading_begin(tl_reading *reading, tl_survey_facts facts, tl_read_request request,
                      tl_error *error);

/* Lists up to `most` of the slices that it needs next, and returns their number. */
int tl_reading_wants(const tl_reading *reading, tl_byte_range *slices, int limit);

/* Takes the first of those. With too few bytes it fails and stays as it was. */
bool tl_reading_feed(tl_reading *reading, const uint8_t *bytes, size_t size, tl_error *error);
