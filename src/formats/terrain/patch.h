/* An errand is a part of a raster that is asked for, and a patch is what comes back. Neither holds
 * a pointer, so that both can be copied between threads that share no memory. */
#pragma once

#include "formats/terrain/raster.h"

enum {
    TL_OVERVIEW_SIDE = 2048, /* the most samples a side in one errand for heights */
    TL_BLOCK = 4,            /* samples a side that share a lowest and a highest height */
    TL_MAX_LINE_POINTS = 1024,
    TL_PATCH_MARK = 0x48435450,
};

/* A straight line between two pixels, which may be the same. */
typedef struct {
    int from[2], to[2]; /* column and row */
} tl_transect;

typedef enum {
    TL_NO_READ_REQUEST,
    TL_SAMPLES,     /* a window's heights as floats, and then the bounds of its blocks */
    TL_EVERY_PIXEL, /* the same, with bounds and statistics of the pixels between the samples too */
    TL_TRANSECT,    /* the exact heights along a line, as doubles */
    TL_PIXELS,      /* a window as a picture: red, green, blue and alpha, which is 0 in a gap */
} tl_read_request_kind;

typedef struct {
    tl_read_request_kind kind;
    int column, row, columns, rows, step; /* the window: so many samples, `step` apart both ways */
    tl_transect line;
    int is_profile; /* nonzero for the line of a profile, which may be a single pixel too */
} tl_read_request;

/* Both are NaN where there are only gaps. */
typedef struct {
    float low, high;
} tl_bounds;

/* What is known of a terrain model before its heights are read. */
typedef struct {
    int width, height;
    double metres_per_pixel; /* NaN if unknown */
    tl_projection projection;
    bool needs_scale;  /* its "heights" are the grey levels of a PNG */
    bool is_generated; /* and so repeats beyond its edges */
    bool starts_in_label;
} tl_survey_facts;

typedef struct {
    uint32_t mark;
    uint32_t size; /* in bytes, with the values */
    tl_read_request request;
    tl_survey_facts facts;
    tl_height_statistics statistics;
    double values[]; /* of the type that the errand's kind gives, row by row; NaN in gaps */
} tl_patch;

/* How many of something cover a length. */
static inline int tl_cover(int length, int each) {
    return (length - 1) / each + 1;
}

/* The least power of two that takes a model to at most `side` samples a side. */
int tl_step_for(const tl_survey_facts *facts, int side);

/* All of a model, at every `step`th column and row. */
tl_read_request tl_whole_read_request(tl_read_request_kind kind, const tl_survey_facts *facts,
                                      int step);

/* One for each pixel that a line passes, or the limit. */
int tl_transect_count(tl_transect line);
/* The pixel nearest to the `index`th of those evenly spaced points. */
void tl_transect_pixel(tl_transect line, int index, int pixel[2]);

size_t tl_patch_size(const tl_read_request *request);

/* Those of a patch of heights, in rows of tl_cover(columns, TL_BLOCK). */
size_t tl_patch_bounds_offset(const tl_read_request *request);

/* Whether it is of a known kind, and lies within the model. */
bool tl_read_request_fits(const tl_read_request *request, const tl_survey_facts *facts);

/* Copies all but the values. False unless the bytes are a whole patch. */
bool tl_read_patch_head(const uint8_t *bytes, size_t size, tl_patch *head);
