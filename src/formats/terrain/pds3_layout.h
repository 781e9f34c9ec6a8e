/* Where a label says that its image is, and how it is stored. */
#pragma once

#include "formats/terrain/pds3_label.h"
#include "formats/terrain/raster.h"

enum { TL_FILE_NAME_SIZE = 256 };

typedef struct {
    tl_raster raster;
    char file[TL_FILE_NAME_SIZE];  /* in the label's folder; "" for the label's own file */
    uint64_t first_byte, end_byte; /* of the image, with its prefixes and suffixes */
    uint64_t stated_bytes;         /* FILE_RECORDS × RECORD_BYTES, or 0 */
    bool is_jpeg_2000;             /* the label says that the file is delivered so */
} tl_layout;

typedef enum { TL_HEIGHTS, TL_ORTHOIMAGE } tl_raster_role;

/* From a PDS3 label, or from that of an untiled ISIS cube. GDAL cannot write PDS3, but it can write
 * a cube without loss, whose label has the same syntax; so that is what other formats convert to.
 */
bool tl_read_layout(const tl_label *label, tl_raster_role role, tl_layout *layout, tl_error *error);

/* Adds the command that makes a readable file of this one to a message, and returns false. */
bool tl_advise_conversion(const char *file, tl_raster_role role, tl_error *error);
