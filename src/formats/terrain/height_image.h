/* Height maps in 16-bit grey PNG, decoded by stb_image. */
#pragma once

#include "formats/terrain/raster.h"

/* The samples, for the caller to free, or NULL. The raster describes them as if they were a file,
 * with a scale of 1 for the caller to change. A grey level that is transparent marks gaps. */
uint8_t *tl_read_height_image(const uint8_t *bytes, size_t size, tl_raster *raster,
                              tl_error *error);
