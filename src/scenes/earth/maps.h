/* The Earth's maps and the stars, which other scenes show too. */
#pragma once

#include "scenes/frame.h"

/* The day map shows summer in both hemispheres. */
extern const tl_asset tl_earth_day_map, tl_star_list;

/* Returns the Earth's material, with the snow and the vegetation of the date. */
tl_material tl_earth_material(double unix_seconds);

/* Returns the same for a small globe. It loads only the previews of the maps, and has no glint. A
 * family of scenes must use only one of the two functions, because a page loads each file once. */
tl_material tl_small_earth_material(double unix_seconds);

/* The files of these assets, for a scene's `asset_files`. */
#define TL_SMALL_EARTH_MAP_FILES                                                                   \
    "earth-day-small.jpg", "earth-tints-small.jpg", "earth-snow-small.jpg", "earth-lights-small.jpg"
#define TL_EARTH_MAP_FILES                                                                         \
    TL_SMALL_EARTH_MAP_FILES, "earth-day.webp", "earth-tints.jpg", "earth-snow.webp",              \
        "earth-lights.webp", "earth-water.webp", "stars.bin"
