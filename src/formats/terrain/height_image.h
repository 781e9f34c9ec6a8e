/* Reads height maps from 16-bit greyscale PNG files with stb_image. */
#pragma once

#include "formats/terrain/raster.h"

/* Returns the samples, which the caller frees, or NULL. `raster` describes them as if they were a
 * file, with a scale of 1 that the caller may change. A transparent grey level marks
 * missing data. */
uint8_t *tl_read_height_image(const uint8_t *bytes, size_t size, tl_raster *raster,
                              tl_error *error);
