/* The terrain's level of detail (LOD). A quadtree chooses the square tiles that draw a terrain:
 * small ones near the eye, and larger ones farther away.
 *
 * Geomorphing hides the change between levels. Toward the end of its range, a tile's odd vertices
 * slide onto its even ones, so it matches the next larger tile where the two meet (CDLOD: Strugar
 * 2009, Continuous Distance-Dependent Level of Detail for Rendering Heightmaps). Lengths are in
 * pixels of the terrain model. */
#pragma once

#include "scenes/terrain/terrain.h"

enum {
    TL_TILE_CELLS = 16, /* cells along a tile's side */
    TL_MIN_RANGE = 128,
    TL_MAX_RANGE = 400,
    TL_MORPH_PERCENT = 70, /* the percentage of the range at which morphing starts */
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
    double range; /* the distance, in a tile's own cells, at which it is fully morphed */
    /* Distances are measured as if the eye were this high above level ground. This is the eye's
     * true altitude, raised if that would need too many tiles. */
    double altitude;
} tl_tiling;

/* Chooses the tiles for a picture of this size in CSS pixels. */
void tl_choose_tiles(const tl_terrain *terrain, const tl_camera *camera, double width,
                     double height, tl_tiling *tiling);

/* Returns the distance from the eye, in metres, within which all tiles lie. */
double tl_terrain_reach(const tl_terrain *terrain);
