#include "scenes/terrain/clipmap.h"

#include "base/angle.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 16,
    BAND_PIXELS = 4 << 20,
    /* A file with more pixels than this is slow to read whole, so a second, sharper preview is read
     * first. */
    LONG_WAIT_PIXELS = 16 << 20,
    SECOND_PREVIEW_SIDE = 640,
};

static void free_overview(tl_overview *overview) {
    free(overview->level.heights);
    free(overview->bounds);
    *overview = (tl_overview){0};
}

void tl_clipmap_destroy(tl_clipmap *clipmap) {
    if (!clipmap)
        return;
    free_overview(&clipmap->overview);
    free_overview(&clipmap->pending);
    for (int i = 0; i < TL_COUNT(clipmap->windows); i++)
        free(clipmap->windows[i].heights);
    free(clipmap);
}

tl_bounds *tl_overview_bounds(const tl_overview *overview, int level, int x, int y) {
    int whole = overview->level.side / TL_BLOCK;
    int side = whole >> level;
    /* The finer levels are stored first. Each has four times as many entries as the next, so their
     * total is a geometric series. */
    int before = 4 * (whole * whole - side * side) / 3;
    return overview->bounds + before + (size_t)((y & (side - 1)) * side + (x & (side - 1)));
}

static bool begin_overview(tl_overview *overview, const tl_survey_facts *facts,
                           const tl_read_request *request) {
    tl_read_request whole = tl_whole_read_request(request->kind, facts, request->step);
    int side = SMALLEST_SIDE;
    while (side < whole.columns || side < whole.rows)
        side *= 2;
    size_t blocks = 4 * (size_t)(side / TL_BLOCK) * (size_t)(side / TL_BLOCK) / 3;
    free_overview(overview);
    *overview = (tl_overview){
        {malloc(sizeof(float) * (size_t)side * (size_t)whole.rows), side, request->step},
        malloc(blocks * sizeof(tl_bounds)),
        .has_every_pixel = request->kind == TL_EVERY_PIXEL};
    for (size_t i = 0; overview->bounds && i < blocks; i++)
        overview->bounds[i] = (tl_bounds){NAN, NAN};
    if (overview->level.heights && overview->bounds)
        return true;
    free_overview(overview);
    return false;
}

static void copy_heights(tl_clipmap_level *level, tl_rect rect, const uint8_t *patch) {
    const uint8_t *from = patch + sizeof(tl_patch);
    int mask = level->side - 1;
    for (int y = rect.top; y < rect.bottom; y++) {
        /* A row that wraps round the level's edge is copied in two parts. */
        for (int x = rect.left; x < rect.right;) {
            int count = tl_min(rect.right - x, level->side - (x & mask));
            size_t size = (size_t)count * sizeof(float);
            memcpy(&level->heights[(y & mask) * level->side + (x & mask)], from, size);
            from += size;
            x += count;
        }
    }
}

static void copy_bounds(tl_overview *overview, tl_rect rect, const uint8_t *from) {
    for (int y = rect.top / TL_BLOCK; y * TL_BLOCK < rect.bottom; y++) {
        for (int x = 0; x * TL_BLOCK < rect.right; x++, from += sizeof(tl_bounds)) {
            tl_bounds block;
            memcpy(&block, from, sizeof block);
            for (int level = 0; TL_BLOCK << level <= overview->level.side; level++) {
                tl_bounds *kept = tl_overview_bounds(overview, level, x >> level, y >> level);
                if (isnan(block.low) || (block.low >= kept->low && block.high <= kept->high))
                    break;
                *kept = (tl_bounds){fminf(kept->low, block.low), fmaxf(kept->high, block.high)};
            }
        }
    }
}

/* Adds a patch's position and heights to a checksum, in the manner of FNV-1a. */
static void add_to_checksum(uint64_t *sum, tl_rect rect, int step, const uint8_t *patch) {
    static const uint64_t prime = 0x100000001B3;
    const int place[] = {rect.left, rect.top, rect.right, rect.bottom, step};
    for (int i = 0; i < TL_COUNT(place); i++)
        *sum = (*sum ^ (uint32_t)place[i]) * prime;
    const uint8_t *from = patch + sizeof(tl_patch);
    for (int i = (rect.right - rect.left) * (rect.bottom - rect.top); i > 0; i--, from += 4) {
        uint32_t bits = 0;
        memcpy(&bits, from, sizeof bits);
        *sum = (*sum ^ bits) * prime;
    }
}

static bool take_band(tl_clipmap *clipmap, const tl_patch *head, tl_rect rect,
                      const uint8_t *patch) {
    tl_overview *pending = &clipmap->pending;
    if (rect.top == 0 && !begin_overview(pending, &clipmap->facts, &head->request))
        return false;
    copy_heights(&pending->level, rect, patch);
    add_to_checksum(&pending->checksum, rect, head->request.step, patch);
    copy_bounds(pending, rect, patch + tl_patch_bounds_offset(&head->request));
    tl_merge_statistics(&pending->statistics, &head->statistics);
    pending->level.held = (tl_rect){0, 0, rect.right, rect.bottom};
    if (rect.bottom < tl_divide_up(clipmap->facts.height, pending->level.step))
        return true;

    free_overview(&clipmap->overview);
    clipmap->overview = *pending;
    *pending = (tl_overview){0};
    for (int step = clipmap->overview.level.step / 2; clipmap->overview.has_every_pixel && step;
         step /= 2)
        clipmap->windows[clipmap->window_count++] =
            (tl_clipmap_level){NULL, TL_OVERVIEW_SIDE, step};
    return true;
}

static bool take_strip(tl_clipmap *clipmap, int step, tl_rect rect, const uint8_t *patch) {
    for (tl_clipmap_level *window = clipmap->windows;
         window < clipmap->windows + clipmap->window_count; window++) {
        if (window->step != step)
            continue;
        if (!window->heights)
            window->heights = malloc(sizeof(float) * TL_OVERVIEW_SIDE * TL_OVERVIEW_SIDE);
        if (!window->heights)
            return false;
        copy_heights(window, rect, patch);
        add_to_checksum(&clipmap->overview.checksum, rect, step, patch);
        window->held = tl_rect_join(window->held, rect);
    }
    return true;
}

static bool refuse(tl_error *error) {
    return tl_fail(error, "a terrain model is read in slices. Open it with tl_view_survey.");
}

/* Returns true if a patch can start a clipmap. The patch must cover the whole model, at a
 * resolution no finer than the overview's. */
static bool is_first(const tl_patch *head) {
    const tl_read_request *request = &head->request;
    int finest = tl_step_for(&head->facts, TL_OVERVIEW_SIDE);
    if (request->kind == TL_SAMPLES ? request->step < finest
                                    : request->kind != TL_EVERY_PIXEL || request->step != finest)
        return false;
    tl_read_request whole = tl_whole_read_request(request->kind, &head->facts, request->step);
    return memcmp(request, &whole, sizeof whole) == 0;
}

bool tl_clipmap_take(tl_clipmap *clipmap, const uint8_t *patch, size_t size, tl_error *error) {
    tl_patch head = {0};
    if (!tl_read_patch_head(patch, size, &head))
        return refuse(error);
    const tl_read_request *request = &head.request;
    if (request->kind == TL_TRANSECT) {
        tl_measurement *kept = &clipmap->measurements[request->is_profile ? TL_PROFILE : TL_SPOT];
        kept->is_known = true;
        kept->line = request->line;
        memcpy(kept->heights, patch + sizeof head, size - sizeof head);
        return true;
    }
    tl_rect rect = {request->column / request->step, request->row / request->step};
    rect.right = rect.left + request->columns;
    rect.bottom = rect.top + request->rows;
    bool ok = clipmap->overview.has_every_pixel ? take_strip(clipmap, request->step, rect, patch)
                                                : take_band(clipmap, &head, rect, patch);
    return ok || tl_fail(error, "out of memory.");
}

tl_clipmap *tl_clipmap_create(const uint8_t *patch, size_t size, tl_error *error) {
    tl_patch head = {0};
    if (!tl_read_patch_head(patch, size, &head) || !is_first(&head)) {
        refuse(error);
        return NULL;
    }
    tl_clipmap *clipmap = calloc(1, sizeof *clipmap);
    if (!clipmap) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    clipmap->facts = head.facts;
    clipmap->first_height_range = fmax(head.statistics.max_m - head.statistics.min_m, 0);
    if (tl_clipmap_take(clipmap, patch, size, error))
        return clipmap;
    tl_clipmap_destroy(clipmap);
    return NULL;
}

const double *tl_clipmap_measured(const tl_clipmap *clipmap, tl_transect line) {
    for (const tl_measurement *kept = clipmap->measurements;
         kept < clipmap->measurements + TL_MEASUREMENTS; kept++)
        if (kept->is_known && memcmp(&kept->line, &line, sizeof line) == 0)
            return kept->heights;
    return NULL;
}

double tl_clipmap_progress(const tl_clipmap *clipmap) {
    const tl_overview *read =
        clipmap->overview.has_every_pixel ? &clipmap->overview : &clipmap->pending;
    return (double)read->statistics.count / clipmap->facts.width / clipmap->facts.height;
}

static tl_read_request next_band(const tl_clipmap *clipmap) {
    const tl_survey_facts *facts = &clipmap->facts;
    int second_step = tl_step_for(facts, SECOND_PREVIEW_SIDE);
    while (second_step < facts->finest_preview_step)
        second_step *= 2;
    if ((double)facts->width * facts->height > LONG_WAIT_PIXELS &&
        clipmap->overview.level.step > second_step)
        return tl_whole_read_request(TL_SAMPLES, facts, second_step);
    tl_read_request band =
        tl_whole_read_request(TL_EVERY_PIXEL, facts, tl_step_for(facts, TL_OVERVIEW_SIDE));
    int done = clipmap->pending.level.held.bottom;
    int max_rows = TL_BLOCK * tl_divide_up(BAND_PIXELS, facts->width * band.step * TL_BLOCK);
    /* A band that ended inside a chunk would have that chunk unpacked again for the next band. */
    int chunk_rows = TL_BLOCK * tl_divide_up(facts->chunk_rows, band.step * TL_BLOCK);
    if (facts->chunk_rows > band.step * TL_BLOCK)
        max_rows = chunk_rows * tl_divide_up(max_rows, chunk_rows);
    band.row = done * band.step;
    band.rows = band.rows - done < max_rows ? band.rows - done : max_rows;
    return band;
}

static tl_read_request next_strip(const tl_clipmap *clipmap, const tl_clipmap_level *window,
                                  const tl_focus *focus) {
    const int side = TL_OVERVIEW_SIDE;
    int step = window->step;
    const double *places = focus->has_site ? focus->site : (double[]){focus->column, focus->row};
    int corner[2];
    for (int axis = 0; axis < 2; axis++)
        corner[axis] =
            TL_STRIP * (int)round(tl_clamp(places[axis] / step, -1e6, 1e6) / TL_STRIP) - side / 2;
    tl_rect window_rect = {corner[0], corner[1], corner[0] + side, corner[1] + side};
    int columns = tl_divide_up(clipmap->facts.width, step);
    int rows = tl_divide_up(clipmap->facts.height, step);
    tl_rect wanted = tl_rect_overlap(window_rect, (tl_rect){0, 0, columns, rows});
    tl_rect strip = tl_rect_next(window->held, wanted);
    if (tl_rect_is_empty(strip) || (!focus->has_site && 2 * focus->altitude > side * step))
        return (tl_read_request){TL_NO_READ_REQUEST};
    int width = strip.right - strip.left;
    int height = strip.bottom - strip.top;
    return (tl_read_request){TL_SAMPLES, strip.left * step, strip.top * step, width, height, step};
}

tl_read_request tl_clipmap_wants(const tl_clipmap *clipmap, const tl_focus *focus) {
    bool is_read = clipmap->overview.has_every_pixel;
    for (int i = 0; i < TL_MEASUREMENTS; i++) {
        /* A profile could take a thousand requests to a server, so it waits until the whole file
         * has been read. */
        const tl_transect *line = i == TL_SPOT || is_read ? focus->lines[i] : NULL;
        if (line && !tl_clipmap_measured(clipmap, *line))
            return (tl_read_request){TL_TRANSECT, .line = *line, .is_profile = i == TL_PROFILE};
    }
    tl_read_request request = is_read ? (tl_read_request){TL_NO_READ_REQUEST} : next_band(clipmap);
    for (int i = 0; i < clipmap->window_count && request.kind == TL_NO_READ_REQUEST; i++)
        request = next_strip(clipmap, &clipmap->windows[i], focus);
    return request;
}
