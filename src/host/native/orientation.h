/* A phone stores a photo as its sensor lay, and says in EXIF how to turn it. */
#pragma once

#include "formats/image.h"

/* Turns the image that was decoded from this file upright. False if out of memory. */
bool turn_upright(const uint8_t *file, size_t size, tl_image *image);
