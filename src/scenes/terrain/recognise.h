/* Recognises terrain models and orthoimages among dropped files. */
#pragma once

#include "scenes/reader.h"

/* Accepts PDS3 files and PNG pictures. It also accepts raster formats that cannot be read, so that
 * the terrain reader can explain how to convert them. */
tl_file_match tl_recognise_terrain(tl_file_start file);

/* Accepts any file with "ortho" in its name, as HiRISE's orthoimages have. It also accepts a PDS3
 * file with three bands, and any picture except a TIFF or a 16-bit grey PNG, which usually hold
 * heights. */
tl_file_match tl_recognise_orthoimage(tl_file_start file);
