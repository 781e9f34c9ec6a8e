/* Decodes raw raster samples to heights in metres, and gathers their statistics. */
#include "formats/terrain/raster.h"

#include "base/bytes.h"
#include <assert.h>
#include <math.h>

/* Any sample of this magnitude or more is a gap. The limit is just below the magnitude of the float
 * 0xFF7FFFFB, which HiRISE terrain models use for missing data. */
#define LARGEST_HEIGHT 3.4e38

tl_terrain_body tl_body_of_radius(double radius_m) {
    if (isnan(radius_m) || fabs(radius_m - 3390e3) < 50e3)
        return TL_ON_MARS;
    return fabs(radius_m - 6370e3) < 50e3 ? TL_ON_EARTH : TL_ON_MOON;
}

int tl_sample_bytes(tl_sample_type type) {
    return type <= TL_UINT8 ? 1 : type <= TL_UINT16 ? 2 : type == TL_REAL64 ? 8 : 4;
}

double tl_sample_from_bits(tl_sample_type type, uint64_t bits) {
    switch (type) {
    case TL_INT8:
        return (int8_t)bits;
    case TL_UINT8:
        return (uint8_t)bits;
    case TL_INT16:
        return (int16_t)bits;
    case TL_UINT16:
        return (uint16_t)bits;
    case TL_INT32:
        return (int32_t)bits;
    case TL_UINT32:
        return (uint32_t)bits;
    case TL_REAL32:
        return tl_float_from_bits((uint32_t)bits);
    default:
        return tl_double_from_bits(bits);
    }
}

tl_raster tl_plain_raster(int width, int height, tl_sample_type type) {
    const uint16_t one = 1;
    return (tl_raster){width,
                       height,
                       type,
                       .is_big_endian = *(const uint8_t *)&one == 0,
                       .row_bytes = (uint64_t)width * (uint64_t)tl_sample_bytes(type),
                       .bands = 1,
                       .pixel_samples = 1,
                       .scale_m = 1,
                       .metres_per_pixel = NAN,
                       .no_data_values = {NAN, NAN, NAN}};
}

tl_byte_range tl_raster_range(const tl_raster *raster, tl_run run) {
    int span = (run.count - 1) * run.step;
    assert(run.row >= 0 && run.row < raster->height && run.band < raster->bands);
    assert(run.column >= 0 && run.count > 0 && span < raster->width - run.column);
    size_t size = (size_t)tl_sample_bytes(raster->type);
    size_t pixel = size * (size_t)raster->pixel_samples;
    return (tl_byte_range){raster->start + (uint64_t)run.band * raster->band_bytes +
                               (uint64_t)run.row * raster->row_bytes + (uint64_t)run.column * pixel,
                           (size_t)span * pixel + size};
}

static void read_samples(const tl_raster *raster, const uint8_t *bytes, size_t count, size_t step,
                         double *samples) {
    tl_sample_type type = raster->type;
    size_t size = (size_t)tl_sample_bytes(type);
    if (type == TL_REAL32 && !raster->is_big_endian) {
        /* A fast path for little-endian floats, which HiRISE terrain models use. The compiler turns
         * the four byte reads into a single load. */
        for (size_t i = 0; i < count; i++) {
            const uint8_t *b = bytes + 4 * i * step;
            uint32_t bits =
                b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
            samples[i] = tl_sample_from_bits(TL_REAL32, bits);
        }
        return;
    }
    /* The loop below reads the most significant byte first. For a little-endian sample, the index k
     * ^ flip equals size − 1 − k, which reverses the byte order. */
    size_t flip = raster->is_big_endian ? 0 : size - 1;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        for (size_t k = 0; k < size; k++)
            bits = bits << 8 | bytes[i * step * size + (k ^ flip)];
        samples[i] = tl_sample_from_bits(type, bits);
    }
}

void tl_raster_decode(const tl_raster *raster, const uint8_t *bytes, int count, int step,
                      double *heights_m) {
    read_samples(raster, bytes, (size_t)count, (size_t)step * (size_t)raster->pixel_samples,
                 heights_m);
    /* Each of these loops is simple enough to compile to SIMD instructions. A value that is unused,
     * or too large for a height anyway, needs no loop. */
    for (int k = 0; k < TL_RASTER_MAX_NO_DATA_VALUES; k++) {
        double gap = raster->no_data_values[k];
        if (!(fabs(gap) < LARGEST_HEIGHT))
            continue;
        for (int i = 0; i < count; i++)
            heights_m[i] = heights_m[i] == gap ? NAN : heights_m[i];
    }
    for (int i = 0; i < count; i++)
        heights_m[i] = fabs(heights_m[i]) < LARGEST_HEIGHT ? heights_m[i] : NAN;
    double scale = raster->scale_m;
    double offset = raster->offset_m;
    if (scale == 1 && offset == 0)
        return;
    for (int i = 0; i < count; i++) {
        double height = heights_m[i] * scale + offset;
        heights_m[i] = fabs(height) < LARGEST_HEIGHT ? height : NAN;
    }
}

/* The extremes of some heights, and the number of gaps among them. */
typedef struct {
    double low, high, gaps;
} extremes;

static extremes combine(extremes a, extremes b) {
    /* A comparison with NaN is false, so a gap in `b` changes neither extreme. */
    return (extremes){b.low < a.low ? b.low : a.low, b.high > a.high ? b.high : a.high,
                      a.gaps + b.gaps};
}

static extremes of_height(double height) {
    return (extremes){height, height, isnan(height) ? 1 : 0};
}

enum { LANES = 16 };

/* Adds whole groups of LANES heights. Each lane has its own extremes, so that the compiler can
 * update them with SIMD instructions. */
static extremes add_groups(extremes all, const double *heights_m, int groups) {
    double low[LANES], high[LANES], gaps[LANES];
    for (int k = 0; k < LANES; k++) {
        low[k] = all.low;
        high[k] = all.high;
        gaps[k] = 0;
    }
    for (; groups > 0; groups--, heights_m += LANES) {
        for (int k = 0; k < LANES; k++) {
            extremes lane = combine((extremes){low[k], high[k], gaps[k]}, of_height(heights_m[k]));
            low[k] = lane.low;
            high[k] = lane.high;
            gaps[k] = lane.gaps;
        }
    }
    for (int k = 0; k < LANES; k++)
        all = combine(all, (extremes){low[k], high[k], gaps[k]});
    return all;
}

void tl_add_heights(tl_height_statistics *statistics, const double *heights_m, int count) {
    bool has_heights = statistics->count > statistics->missing;
    extremes all = {has_heights ? statistics->min_m : INFINITY,
                    has_heights ? statistics->max_m : -INFINITY};
    int groups = count >= 4 * LANES ? count / LANES : 0;
    if (groups > 0)
        all = add_groups(all, heights_m, groups);
    for (int i = groups * LANES; i < count; i++)
        all = combine(all, of_height(heights_m[i]));
    statistics->count += (uint64_t)count;
    statistics->missing += (uint64_t)(int)all.gaps;
    statistics->min_m = all.low <= all.high ? all.low : NAN;
    statistics->max_m = all.low <= all.high ? all.high : NAN;
}

void tl_merge_statistics(tl_height_statistics *statistics, const tl_height_statistics *more) {
    bool is_first = statistics->count == 0;
    statistics->min_m = is_first ? more->min_m : fmin(statistics->min_m, more->min_m);
    statistics->max_m = is_first ? more->max_m : fmax(statistics->max_m, more->max_m);
    statistics->count += more->count;
    statistics->missing += more->missing;
}

bool tl_check_height_image_size(uint64_t bytes, tl_error *error) {
    return bytes <= TL_HEIGHT_IMAGE_MAX_BYTES ||
           tl_fail(error, "the PNG is over the limit of %d MB. Crop it or scale it down.",
                   TL_HEIGHT_IMAGE_MAX_BYTES >> 20);
}
