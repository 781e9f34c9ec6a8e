/* For scenes with terrain: the reader of a clipmap, and the parameters that give a scale to a file
 * that has none. */
#pragma once

#include "scenes/scene.h"
#include "scenes/terrain/terrain.h"

// clang-format off
#define TL_TERRAIN_SCALE_PARAMS(file)                                                                 \
    {.name = "height-scale", .label = "Grey level", .group = "Scale of the file", .when = (file),  \
     .type = TL_NUMBER, .min = 1e-6, .max = 1e6, .unit = "m", .logarithmic = true,                 \
     .help = TL_PARAM_HELP("The height of one grey level of a PNG")},                              \
    {.name = "height-offset", .label = "Black", .group = "Scale of the file", .when = (file),      \
     .type = TL_NUMBER, .min = -1e9, .max = 1e9, .slider_reach = 9000, .unit = "m",                \
     .initial = "0", .help = TL_PARAM_HELP("The height of black in a PNG")},                       \
    {.name = "metres-per-pixel", .label = "Pixel", .group = "Scale of the file", .when = (file),   \
     .type = TL_NUMBER, .min = 1e-3, .max = 1e6, .unit = "m", .logarithmic = true,                 \
     .help = TL_PARAM_HELP("The size of a pixel, for a file that gives none")}
// clang-format on

/* The `read` function for the tl_reader of a terrain file. It creates a clipmap from the first
 * patch. */
void *tl_read_clipmap(const uint8_t *bytes, size_t size, tl_error *error);
/* The `free` function for the same reader. */
void tl_free_clipmap(void *clipmap);

bool tl_knows_heights(const tl_clipmap *clipmap, const tl_params *params);

/* Returns the width of a pixel in metres, or NaN if neither the file nor a parameter gives it. */
double tl_pixel_m(const tl_clipmap *clipmap, const tl_params *params);

/* Returns a terrain that is centred on the world's origin. Its fields for appearance are zero. */
tl_terrain tl_terrain_of(const tl_clipmap *clipmap, const tl_params *params, double exaggeration);
