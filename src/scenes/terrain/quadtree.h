/* Chooses the square tiles that draw a relief: small ones near the eye, and larger ones farther
 * off. Toward the end of its range a tile's odd vertices slide onto its even ones, so that it is
 * the next larger tile by the time it meets one (Strugar 2009, Continuous Distance-Dependent Level
 * of Detail for Rendering Heightmaps). Lengths are pixels of the model. */
#pragma once

#include "scenes/terrain/terrain.h"

enum {
    TL_TILE_CELLS = 16, /* a side */
    TL_MIN_RANGE = 128,
    TL_MAX_RANGE = 400,
    TL_MORPH_PERCENT = 70, /* of the range, at which the morph starts */
    TL_MAX_TILES = 960,
    TL_REPEATS = 3, /* copies of a generated landscape on each side of the eye */
};

/* Where a tile meets a smaller one, it must not have begun to morph. */
_Static_assert(TL_MIN_RANGE *(TL_MORPH_PERCENT - 50) / 100 > TL_TILE_CELLS * 3 / 2, "no cracks");

typedef struct {
    float column, row, step;
} tl_tile;

typedef struct {
    tl_tile tiles[TL_MAX_TILES];
    int count;
    double range; /* the distance, in a tile's own cells, at which it has become the next */
    /* A vertex's distance is taken as if the eye stood this high over level ground. That is its
     * true altitude, unless that would need too many tiles. */
    double altitude;
} tl_tiling;

/* For a picture of this size in CSS pixels. */
void tl_choose_tiles(const tl_terrain *terrain, const tl_camera *camera, double width,
                     double height, tl_tiling *tiling);

/* The metres from the eye within which all tiles lie. */
double tl_terrain_reach(const tl_terrain *terrain);
