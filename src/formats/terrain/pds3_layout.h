/* The layout of a terrain image as its label gives it: which file, which bytes, and which sample
 * format. */
#pragma once

#include "formats/terrain/pds3_label.h"
#include "formats/terrain/raster.h"

enum { TL_FILE_NAME_SIZE = 256 };

typedef struct {
    tl_raster raster;
    /* A file in the label's folder, or "" if the image follows the label. */
    char file[TL_FILE_NAME_SIZE];
    uint64_t first_byte, end_byte; /* the image's extent, including line prefixes and suffixes */
    uint64_t stated_bytes;         /* the file's size by its label, or 0 if it is not given */
    bool is_jpeg_2000;             /* the label says that the image is JPEG 2000 */
} tl_layout;

typedef enum { TL_HEIGHTS, TL_ORTHOIMAGE } tl_raster_role;

/* Reads the layout from a PDS3 label, or from the label of an untiled ISIS cube (a .cub file). ISIS
 * cubes are supported so that users can convert other formats with GDAL. GDAL cannot write PDS3,
 * but it can write a cube without loss, and a cube's label has the same syntax as a PDS3 label. */
bool tl_read_layout(const tl_label *label, tl_raster_role role, tl_layout *layout, tl_error *error);

/* Appends advice to the error message: a GDAL command that converts the file to a readable format.
 * Returns false. */
bool tl_advise_conversion(const char *file, tl_raster_role role, tl_error *error);
