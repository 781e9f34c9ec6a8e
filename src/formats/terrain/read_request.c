/* Executes a read request. The request is divided into runs, each within one row. Runs that lie
 * close together in the file are merged into a slice, which is one byte range for the host to
 * fetch. */
#include "formats/terrain/read_request.h"

#include "base/angle.h"

#include <stdlib.h>

enum {
    BATCH = 512,
    /* Two runs share a slice if at most this many unneeded bytes lie between them. Reading those
     * bytes is cheaper than making another request. */
    MAX_SKIPPED = 64 << 10,
};

static int run_count(const tl_reading *reading) {
    const tl_read_request *request = &reading->patch->request;
    if (request->kind == TL_TRANSECT)
        return tl_transect_count(request->line);
    if (request->kind == TL_EVERY_PIXEL)
        return tl_min(request->rows * request->step, reading->raster.height - request->row);
    return request->rows * reading->raster.bands;
}

static tl_run run_at(const tl_reading *reading, int index) {
    const tl_read_request *e = &reading->patch->request;
    if (e->kind == TL_TRANSECT) {
        int pixel[2];
        tl_transect_pixel(e->line, index, pixel);
        return (tl_run){pixel[0], pixel[1], 1, 1};
    }
    if (e->kind == TL_EVERY_PIXEL)
        return (tl_run){e->column, e->row + index,
                        tl_min(e->columns * e->step, reading->raster.width - e->column), 1};
    return (tl_run){e->column, e->row + index % e->rows * e->step, e->columns, e->step,
                    index / e->rows};
}

/* Finds the slice that starts with run `first`, and returns the index of the first run after it. */
static int slice_from(const tl_reading *reading, int first, tl_byte_range *slice) {
    *slice = tl_raster_range(&reading->raster, run_at(reading, first));
    int next = first + 1;
    for (int count = run_count(reading); next < count; next++) {
        tl_byte_range more = tl_raster_range(&reading->raster, run_at(reading, next));
        uint64_t start = more.offset < slice->offset ? more.offset : slice->offset;
        uint64_t end = slice->offset + slice->length;
        end = more.offset + more.length > end ? more.offset + more.length : end;
        if (end - start > reading->slice_bytes ||
            end - start > slice->length + more.length + MAX_SKIPPED)
            break;
        *slice = (tl_byte_range){start, (size_t)(end - start)};
    }
    return next;
}

int tl_reading_wants(const tl_reading *reading, tl_byte_range *slices, int max_count) {
    int count = 0;
    for (int run = reading->runs_done;
         reading->patch && count < max_count && run < run_count(reading);)
        run = slice_from(reading, run, &slices[count++]);
    return count;
}

/* Stores a batch of heights in the patch, and updates the bounds of their blocks. `values` holds
 * `count` heights of one run, starting at index `first` in the run. The patch keeps only every
 * `span`th row and column as a sample, but the bounds include all the values. */
static void keep_heights(tl_patch *patch, int row, int span, int first, const double *values,
                         int count) {
    const tl_read_request *request = &patch->request;
    float *heights = (float *)patch->values + (size_t)(row / span) * (size_t)request->columns;
    for (int i = (span - first % span) % span; row % span == 0 && i < count; i += span)
        heights[(first + i) / span] = (float)values[i];

    int block = TL_BLOCK * span;
    tl_bounds *bounds = (tl_bounds *)((char *)patch + tl_patch_bounds_offset(request)) +
                        (size_t)(row / block) * (size_t)tl_divide_up(request->columns, TL_BLOCK);
    for (int i = 0; i < count; i += block) {
        tl_height_statistics part = {0};
        tl_add_heights(&part, values + i, tl_min(block, count - i));
        tl_merge_statistics(&patch->statistics, &part);
        tl_bounds *kept = &bounds[(first + i) / block];
        *kept =
            (tl_bounds){fminf(kept->low, (float)part.min_m), fmaxf(kept->high, (float)part.max_m)};
    }
}

/* Stores one band of an image. The first band fills all three channels, giving grey, and later
 * bands overwrite green and blue. A pixel is transparent only if it is a gap in every band. */
static void keep_pixels(tl_reading *reading, int index, int first, const double *values,
                        int count) {
    const tl_read_request *request = &reading->patch->request;
    int band = index / request->rows;
    size_t row_start = (size_t)(index % request->rows) * (size_t)request->columns;
    uint8_t *pixel = (uint8_t *)reading->patch->values + 4 * (row_start + (size_t)first);
    for (int i = 0; i < count; i++, pixel += 4) {
        double share = (values[i] - reading->black) / (reading->white - reading->black);
        uint8_t level = (uint8_t)(isnan(share) ? 0 : round(255 * tl_clamp(share, 0, 1)));
        for (int channel = band; channel < 3; channel++)
            pixel[channel] = level;
        pixel[3] = !isnan(values[i]) || (band > 0 && pixel[3]) ? 255 : 0;
    }
}

static void take_run(tl_reading *reading, int index, tl_run run, const uint8_t *bytes) {
    const tl_raster *raster = &reading->raster;
    tl_patch *patch = reading->patch;
    const tl_read_request *request = &patch->request;
    size_t stride =
        (size_t)run.step * (size_t)(raster->pixel_samples * tl_sample_bytes(raster->type));
    for (int first = 0; first < run.count; first += BATCH) {
        double values[BATCH];
        int count = tl_min(BATCH, run.count - first);
        tl_raster_decode(raster, bytes + (size_t)first * stride, count, run.step, values);
        if (request->kind == TL_TRANSECT)
            patch->values[index] = values[0];
        else if (request->kind == TL_PIXELS)
            keep_pixels(reading, index, first, values, count);
        else if (request->kind == TL_SAMPLES)
            keep_heights(patch, index % request->rows, 1, first, values, count);
        else
            keep_heights(patch, index, request->step, first, values, count);
    }
}

bool tl_reading_feed(tl_reading *reading, const uint8_t *bytes, size_t size, tl_error *error) {
    tl_byte_range slice;
    int end = slice_from(reading, reading->runs_done, &slice);
    if (size < slice.length)
        return tl_fail(error, "the file is cut short at byte %.0f. Download or copy it again.",
                       (double)(slice.offset + size));
    for (; reading->runs_done < end; reading->runs_done++) {
        tl_run run = run_at(reading, reading->runs_done);
        take_run(reading, reading->runs_done, run,
                 bytes + (tl_raster_range(&reading->raster, run).offset - slice.offset));
    }
    return true;
}

bool tl_reading_begin(tl_reading *reading, tl_survey_facts facts, tl_read_request request,
                      tl_error *error) {
    free(reading->patch);
    reading->patch = NULL;
    reading->runs_done = 0;
    if (!tl_read_request_fits(&request,
                              &(tl_survey_facts){reading->raster.width, reading->raster.height}))
        return tl_fail(error, "that lies outside the model. Choose from 0,0 to %d,%d.",
                       facts.width - 1, facts.height - 1);
    size_t size = tl_patch_size(&request);
    reading->patch = calloc(1, size);
    if (!reading->patch)
        return tl_fail(error, "out of memory.");
    *reading->patch = (tl_patch){TL_PATCH_MARK, (uint32_t)size, request, facts};
    if (request.kind == TL_SAMPLES || request.kind == TL_EVERY_PIXEL)
        for (size_t at = tl_patch_bounds_offset(&request); at < size; at += sizeof(tl_bounds))
            *(tl_bounds *)((char *)reading->patch + at) = (tl_bounds){NAN, NAN};
    return true;
}
