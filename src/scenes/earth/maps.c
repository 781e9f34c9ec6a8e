/* The Earth's textures and material, and the star catalogue. */
#include "scenes/earth/maps.h"

#include "base/angle.h"
#include "sim/calendar.h"
#include "sim/timescale.h"

// clang-format off
#define FULL(kind, name) {kind, name ".webp", .preview = name "-small.jpg", .is_essential = true}
#define SMALL(kind, name) {kind, name "-small.jpg", .is_essential = true}
// clang-format on

const tl_asset tl_earth_day_map = FULL(TL_COLOUR_MAP, "earth-day");
const tl_asset tl_star_list = {.kind = TL_STARS, .file = "stars.bin"};

/* The year is the mean year of the Gregorian calendar, which keeps in step with the seasons. */
static float fraction_of_year(double unix_seconds) {
    return (float)tl_mod((unix_seconds - TL_J2000_UNIX) / (365.2425 * TL_DAY_S), 1);
}

tl_material tl_earth_material(double unix_seconds) {
    static const tl_asset lights = FULL(TL_GREY_MAP, "earth-lights");
    static const tl_asset water = {.kind = TL_GREY_MAP, .file = "earth-water.webp"};
    static const tl_season_maps seasons = {{TL_COLOUR_MAP, "earth-tints.jpg",
                                            .preview = "earth-tints-small.jpg",
                                            .is_essential = true},
                                           FULL(TL_GREY_MAP, "earth-snow")};
    return (tl_material){
        TL_PLANET,           .map = &tl_earth_day_map, .lights_map = &lights,
        .water_map = &water, .seasons = &seasons,      .season = fraction_of_year(unix_seconds)};
}

tl_material tl_small_earth_material(double unix_seconds) {
    static const tl_asset day = SMALL(TL_COLOUR_MAP, "earth-day");
    static const tl_asset lights = SMALL(TL_GREY_MAP, "earth-lights");
    static const tl_season_maps seasons = {SMALL(TL_COLOUR_MAP, "earth-tints"),
                                           SMALL(TL_GREY_MAP, "earth-snow")};
    return (tl_material){TL_PLANET, .map = &day, .lights_map = &lights, .seasons = &seasons,
                         .season = fraction_of_year(unix_seconds)};
}
