/* A label's units of length, and its map projection. */
#pragma once

#include "formats/terrain/pds3_label.h"
#include "formats/terrain/raster.h"

/* The metres in the unit of length that a unit such as KM/PIXEL starts with, or NaN. */
double tl_metres_in(const char *unit);

/* Sets the projection of a raster that has its size, and its metres per pixel if the label gives
 * only pixels per degree. It reads PDS3's keywords and those of an ISIS cube. */
void tl_read_projection(const tl_label *label, tl_raster *raster);
