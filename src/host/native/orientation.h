/* Applies a photo's EXIF orientation. A phone stores pixels as its sensor captured them, and
 * records in EXIF how they should be rotated. */
#pragma once

#include "formats/image.h"

/* Rotates or mirrors the image that was decoded from this file. Returns false if out of memory. */
bool turn_upright(const uint8_t *file, size_t size, tl_image *image);
