/* Recognises terrain models and orthoimages among dropped files. */
#pragma once

#include "scenes/reader.h"

/* Accepts PDS3 files and PNG pictures. It also accepts raster formats that cannot be read, so that
 * the terrain reader can explain how to convert them. */
tl_file_match tl_recognise_terrain(tl_file_start file);

/* Accepts any picture except a 16-bit grey PNG, which holds heights. A PDS3 file is an orthoimage
 * if it has three bands, or "ortho" in its name as HiRISE's orthoimages do. */
tl_file_match tl_recognise_orthoimage(tl_file_start file);
