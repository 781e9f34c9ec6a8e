/* A clipmap keeps a terrain model of any size in a fixed amount of memory. Its coarsest level,
 * the overview, covers the whole model. Each further level is a window round the eye, with twice
 * the resolution of the level before. The clipmap is filled from patches, which are pieces of
 * the file that formats/terrain/survey.h reads.
 *
 * Positions are columns and rows of the file, and heights are in the patches' units, which the
 * scale in tl_terrain converts to metres. */
#pragma once

#include "scenes/terrain/rect.h"

/* The levels are the overview, and one window for each halving of the overview's step down to
 * one pixel. */
enum { TL_MAX_CLIPMAP_LEVELS = 6 };
_Static_assert(TL_OVERVIEW_SIDE << (TL_MAX_CLIPMAP_LEVELS - 1) == TL_RASTER_MAX_SIDE,
               "down to a pixel");

/* One level of the clipmap, which samples every `step`th pixel of the file. `held` is the
 * rectangle of samples that is in memory, in the level's own coordinates. */
typedef struct {
    float *heights; /* stored in rows of `side` samples; `side` is a power of two */
    int side, step;
    tl_rect held;
} tl_clipmap_level;

typedef struct {
    tl_clipmap_level level;
    tl_bounds *bounds; /* a pyramid of minimum and maximum heights of square blocks */
    tl_height_statistics statistics;
    uint64_t checksum;    /* the checksum of all patches in the overview and the windows */
    bool has_every_pixel; /* true once every pixel of the file has been read */
} tl_overview;

typedef struct {
    bool is_known;
    tl_transect line;
    double heights[TL_MAX_LINE_POINTS];
} tl_measurement;

enum { TL_SPOT, TL_PROFILE, TL_MEASUREMENTS };

typedef struct tl_clipmap {
    tl_survey_facts facts;
    tl_overview overview;
    tl_overview pending; /* a more detailed overview that is still being read */
    tl_clipmap_level windows[TL_MAX_CLIPMAP_LEVELS - 1];
    int window_count;
    tl_measurement measurements[TL_MEASUREMENTS];
    double first_height_range; /* the highest minus the lowest height in the first patch */
} tl_clipmap;

/* Creates a clipmap from a survey's first patch. Returns NULL on failure. */
tl_clipmap *tl_clipmap_create(const uint8_t *patch, size_t size, tl_error *error);
void tl_clipmap_destroy(tl_clipmap *clipmap);

/* The parts of the terrain that a frame needs, which decide what is read next. */
typedef struct {
    double column, row, altitude; /* the eye's position, in pixels of the terrain model */
    const tl_transect *lines[TL_MEASUREMENTS];
    /* A site is a place where models stand on the ground. If there is a site, the windows stay
     * centred on the site instead of following the eye. */
    bool has_site;
    double site[2];
} tl_focus;

/* Returns the next part of the file to read, if any. The height at a spot comes first, then the
 * overview, then a profile, and then the windows. */
tl_read_request tl_clipmap_wants(const tl_clipmap *clipmap, const tl_focus *focus);

/* Adds the patch that answers the last request from tl_clipmap_wants. */
bool tl_clipmap_take(tl_clipmap *clipmap, const uint8_t *patch, size_t size, tl_error *error);

/* Returns the fraction of the file's pixels that have been read for the statistics. */
double tl_clipmap_progress(const tl_clipmap *clipmap);

/* Returns the exact heights along a line, or NULL until they have been read. */
const double *tl_clipmap_measured(const tl_clipmap *clipmap, tl_transect line);

/* Index 0 is the overview, and `window_count` is the finest window. */
static inline const tl_clipmap_level *tl_clipmap_level_at(const tl_clipmap *clipmap, int index) {
    return index ? &clipmap->windows[index - 1] : &clipmap->overview.level;
}

/* Returns the height bounds of the square (x, y), whose side is TL_BLOCK × 2^level samples of the
 * overview. */
tl_bounds *tl_overview_bounds(const tl_overview *overview, int level, int x, int y);
