/* As much of a terrain model as is kept in memory, whatever the size of its file: an overview of
 * all of it, and windows of ever finer samples round the eye. It grows by the patches of
 * formats/terrain/survey.h. Places are columns and rows of the file, and heights are as the patches
 * give them. */
#pragma once

#include "scenes/terrain/rect.h"

/* The overview, and one window for each halving of its step. */
enum { TL_MAX_CLIPMAP_LEVELS = 6 };
_Static_assert(TL_OVERVIEW_SIDE << (TL_MAX_CLIPMAP_LEVELS - 1) == TL_RASTER_MAX_SIDE,
               "down to a pixel");

/* Every `step`th height of a part of the model. */
typedef struct {
    float *heights; /* in rows of `side`, a power of two */
    int side, step;
    tl_rect held;
} tl_clipmap_level;

typedef struct {
    tl_clipmap_level sheet;
    tl_bounds *bounds; /* of blocks, then of each four of those, and so on up to the whole */
    tl_height_statistics statistics;
    uint64_t checksum; /* of all patches in the overview and in the windows */
    bool has_every_pixel;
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
    tl_overview coming; /* the next and better one, while it is being read */
    tl_clipmap_level windows[TL_MAX_CLIPMAP_LEVELS - 1];
    int window_count;
    tl_measurement measurements[TL_MEASUREMENTS];
    double first_height_range; /* from the lowest to the highest of the first patch */
} tl_clipmap;

/* From a survey's first patch. NULL on failure. */
tl_clipmap *tl_clipmap_create(const uint8_t *patch, size_t size, tl_error *error);
void tl_clipmap_destroy(tl_clipmap *clipmap);

/* What a frame needs of the land. */
typedef struct {
    double column, row, altitude; /* of the eye, in pixels */
    const tl_transect *lines[TL_MEASUREMENTS];
    /* Something stands on the ground here, so the windows stay round it, wherever the eye is. */
    bool has_site;
    double site[2];
} tl_focus;

/* The most urgent errand, if any: measurements, then the overview, and then the windows. */
tl_read_request tl_clipmap_wants(const tl_clipmap *clipmap, const tl_focus *focus);

/* The patch for the errand that it last wanted. */
bool tl_clipmap_take(tl_clipmap *clipmap, const uint8_t *patch, size_t size, tl_error *error);

/* The share of the file that the statistics have seen. */
double tl_clipmap_progress(const tl_clipmap *clipmap);

/* The exact heights along a line, or NULL until they have been read. */
const double *tl_clipmap_measured(const tl_clipmap *clipmap, tl_transect line);

/* From the overview at 0 to the finest window. */
static inline const tl_clipmap_level *tl_clipmap_level_at(const tl_clipmap *clipmap, int index) {
    return index ? &clipmap->windows[index - 1] : &clipmap->overview.sheet;
}

/* Of the square of TL_BLOCK × 2^level samples of the overview with this index. */
tl_bounds *tl_overview_bounds(const tl_overview *overview, int level, int x, int y);
