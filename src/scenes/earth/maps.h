/* The Earth's maps and the stars, which other scenes show too. */
#pragma once

#include "scenes/frame.h"

extern const tl_asset tl_earth_day_map, tl_earth_lights_map, tl_star_list;

tl_material tl_earth_material(void);

/* The files of these assets, for a scene's `asset_files`. */
#define TL_EARTH_MAP_FILES                                                                         \
    "earth-day.jpg", "earth-day-small.jpg", "earth-lights.jpg", "earth-lights-small.jpg",          \
        "earth-water.jpg", "stars.bin"
