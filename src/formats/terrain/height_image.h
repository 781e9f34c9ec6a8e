/* Reads height maps from 16-bit greyscale PNG files with stb_image. */
#pragma once

#include "formats/terrain/raster.h"

/* Decodes a height map and returns its samples, which the caller frees, or NULL. `raster` receives
 * the layout of the returned array, so that the array can be read in the same way as a raster file.
 * Its scale is 1, which the caller may change. If the PNG has a transparent grey level, that level
 * marks missing data. */
uint8_t *tl_read_height_image(const uint8_t *bytes, size_t size, tl_raster *raster,
                              tl_error *error);
