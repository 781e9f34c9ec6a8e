/* The terrain's level of detail (LOD). A quadtree divides the terrain into square tiles, which
 * are small near the eye and larger farther away.
 *
 * Geomorphing hides the change between levels. As a tile's distance nears the limit for its
 * level, its odd vertices slide onto its even vertices. The tile then matches the next larger
 * tile where the two meet (CDLOD: Strugar 2009, Continuous Distance-Dependent Level of Detail
 * for Rendering Heightmaps). Lengths are in pixels of the terrain model. */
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

/* To avoid cracks, a tile must not have begun to morph at an edge that it shares with a smaller
 * tile. Such an edge is no farther away than 50% of the range plus a tile's diagonal, and the
 * diagonal is less than 3/2 of the tile's side. */
_Static_assert(TL_MIN_RANGE *(TL_MORPH_PERCENT - 50) / 100 > TL_TILE_CELLS * 3 / 2, "no cracks");

typedef struct {
    float column, row, step;
} tl_tile;

typedef struct {
    tl_tile tiles[TL_MAX_TILES];
    int count;
    double range; /* the distance at which a tile is fully morphed, in the tile's own cells */
    /* The vertical part of the distance from the eye to every tile. It starts as the eye's height
     * above an upper bound of the nearby ground, and is raised until the number of tiles is within
     * TL_MAX_TILES. */
    double altitude;
} tl_tiling;

/* Chooses the tiles for a picture of this size in CSS pixels. */
void tl_choose_tiles(const tl_terrain *terrain, const tl_camera *camera, double width,
                     double height, tl_tiling *tiling);

/* Returns the distance from the eye, in metres, within which all tiles lie. */
double tl_terrain_reach(const tl_terrain *terrain);
