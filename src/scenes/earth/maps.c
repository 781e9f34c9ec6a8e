/* The Earth's textures and material, and the star catalogue. */
#include "scenes/earth/maps.h"

const tl_asset tl_earth_day_map = {TL_COLOUR_MAP, "earth-day.jpg", .preview = "earth-day-small.jpg",
                                   .is_essential = true};
const tl_asset tl_earth_lights_map = {TL_GREY_MAP, "earth-lights.jpg",
                                      .preview = "earth-lights-small.jpg", .is_essential = true};
static const tl_asset water_map = {.kind = TL_GREY_MAP, .file = "earth-water.jpg"};
const tl_asset tl_star_list = {.kind = TL_STARS, .file = "stars.bin"};

tl_material tl_earth_material(void) {
    return (tl_material){TL_PLANET, .map = &tl_earth_day_map, .lights_map = &tl_earth_lights_map,
                         .water_map = &water_map};
}
