/* Heights stored row by row, uncompressed: where they lie in a file, and what their bytes mean.
 * Nothing here allocates. Columns and rows count from 0 at the top left. */
#pragma once

#include "base/error.h"
#include "formats/terrain/projection.h"

#include <stddef.h>
#include <stdint.h>

#define TL_RASTER_MAX_BYTES ((uint64_t)1 << 32)
/* A PNG's are lower, since it is decoded whole. */
enum { TL_HEIGHT_IMAGE_MAX_BYTES = 128 << 20, TL_HEIGHT_IMAGE_MAX_PIXELS = 8193 * 8193 };
enum { TL_RASTER_MAX_SIDE = 65536, TL_RASTER_MAX_MARKS = 3 };

bool tl_check_height_image_size(uint64_t bytes, tl_error *error);

typedef enum {
    TL_INT8,
    TL_UINT8,
    TL_INT16,
    TL_UINT16,
    TL_INT32,
    TL_UINT32,
    TL_REAL32,
    TL_REAL64,
} tl_sample_type;

typedef struct {
    int width, height;
    tl_sample_type type;
    bool is_big_endian;
    uint64_t start;           /* the offset of the first sample */
    uint64_t row_bytes;       /* from one row to the next, with any prefix and suffix */
    int bands;                /* 1 for heights; a colour picture has 3 */
    int pixel_samples;        /* from one pixel to the next: 1, unless bands share each pixel */
    uint64_t band_bytes;      /* from a sample to the same pixel's in the next band */
    double scale_m, offset_m; /* height = sample × scale + offset */
    double metres_per_pixel;  /* NaN if unknown */
    tl_projection projection;
    /* Samples that mark a gap; NaN where unused. So does any real that is no number or is beyond
     * ±3.4e38, where the archives keep their codes for null and saturated pixels. */
    double gap_marks[TL_RASTER_MAX_MARKS];
} tl_raster;

typedef struct {
    uint64_t offset;
    size_t length;
} tl_byte_range;

int tl_sample_bytes(tl_sample_type type);

/* The sample that has these bits, the lowest of them if there are too many. */
double tl_sample_from_bits(tl_sample_type type, uint64_t bits);

/* One band of samples in this machine's own byte order, from byte 0, with a scale of 1. */
tl_raster tl_plain_raster(int width, int height, tl_sample_type type);

/* `count` pixels of a row, `step` columns apart. */
typedef struct {
    int column, row, count, step, band;
} tl_run;

/* Its bytes. It must lie within the raster. */
tl_byte_range tl_raster_range(const tl_raster *raster, tl_run run);

/* `count` heights in metres, NaN in gaps, from every `step`th pixel of such bytes. */
void tl_raster_decode(const tl_raster *raster, const uint8_t *bytes, int count, int step,
                      double *heights_m);

/* Start from {0}. The extremes are NaN while there have been only gaps. */
typedef struct {
    double min_m, max_m;
    uint64_t count, missing; /* the count includes the missing */
} tl_height_statistics;

void tl_add_heights(tl_height_statistics *statistics, const double *heights_m, int count);

void tl_merge_statistics(tl_height_statistics *statistics, const tl_height_statistics *more);
