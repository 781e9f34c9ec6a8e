/* A read request asks for part of a terrain raster, and a patch is the result. Neither contains a
 * pointer, so both can be copied between threads that share no memory. A gap is a pixel with no
 * data. */
#pragma once

#include "formats/terrain/raster.h"

enum {
    /* The maximum number of samples on a side of one request for heights. */
    TL_OVERVIEW_SIDE = 2048,
    /* Each block of this many samples on a side has its own minimum and maximum height. */
    TL_BLOCK = 4,
    TL_MAX_LINE_POINTS = 1024,
    TL_PATCH_MARK = 0x48435450,
};

/* A straight line between two pixels, which may be the same pixel. */
typedef struct {
    int from[2], to[2]; /* column and row */
} tl_transect;

typedef enum {
    TL_NO_READ_REQUEST,
    TL_SAMPLES, /* a window's heights as floats, followed by the height bounds of its blocks */
    /* Like TL_SAMPLES, but the bounds and statistics also cover the pixels between the samples. */
    TL_EVERY_PIXEL,
    TL_TRANSECT, /* the exact heights along a line, as doubles */
    TL_PIXELS,   /* a window as an RGBA image, with alpha 0 in gaps */
} tl_read_request_kind;

typedef struct {
    tl_read_request_kind kind;
    /* The window has columns × rows samples, `step` pixels apart. */
    int column, row, columns, rows, step;
    tl_transect line;
    /* Nonzero if the line is for an elevation profile, even one of a single pixel. */
    int is_profile;
} tl_read_request;

/* The height range of a block. Both values are NaN if the block has only gaps. */
typedef struct {
    float low, high;
} tl_bounds;

/* The metadata of a terrain model, which is known before its heights are read. */
typedef struct {
    int width, height;
    double metres_per_pixel; /* NaN if unknown */
    tl_projection projection;
    bool needs_scale;     /* the values are the grey levels of a PNG, not yet metres */
    bool is_generated;    /* a generated terrain repeats beyond its edges */
    bool starts_in_label; /* the image overlaps the end of its label */
} tl_survey_facts;

typedef struct {
    uint32_t mark;
    uint32_t size; /* in bytes, including the values */
    tl_read_request request;
    tl_survey_facts facts;
    tl_height_statistics statistics;
    double values[]; /* row by row, of the type that the request's kind gives; NaN in gaps */
} tl_patch;

/* Divides a positive length by `each`, rounding up. */
static inline int tl_divide_up(int length, int each) {
    return (length - 1) / each + 1;
}

/* Returns the smallest power-of-two step that gives at most `side` samples on a side. */
int tl_step_for(const tl_survey_facts *facts, int side);

/* Returns a request for the whole model, sampled at every `step`th column and row. */
tl_read_request tl_whole_read_request(tl_read_request_kind kind, const tl_survey_facts *facts,
                                      int step);

/* Returns the number of points on a line: one for each pixel, up to TL_MAX_LINE_POINTS. */
int tl_transect_count(tl_transect line);
/* Finds the pixel nearest to point number `index` of the line's evenly spaced points. */
void tl_transect_pixel(tl_transect line, int index, int pixel[2]);

size_t tl_patch_size(const tl_read_request *request);

/* Returns the byte offset of the block bounds in a patch of heights. Each row of bounds has
 * tl_divide_up(columns, TL_BLOCK) entries. */
size_t tl_patch_bounds_offset(const tl_read_request *request);

/* Returns whether the request is of a known kind and lies within the model. */
bool tl_read_request_fits(const tl_read_request *request, const tl_survey_facts *facts);

/* Copies a patch's header, without the values. Returns false unless the bytes are a complete, valid
 * patch. */
bool tl_read_patch_head(const uint8_t *bytes, size_t size, tl_patch *head);
