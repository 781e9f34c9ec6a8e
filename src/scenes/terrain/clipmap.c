#include "scenes/terrain/clipmap.h"

#include "base/angle.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 16,
    BAND_PIXELS = 4 << 20,
    LONG_WAIT_PIXELS = 16 << 20, /* a file this large gets a second look before it is read whole */
    SECOND_LOOK_SIDE = 640,
};

static void free_overview(tl_overview *overview) {
    free(overview->sheet.heights);
    free(overview->bounds);
    *overview = (tl_overview){0};
}

void tl_land_destroy(tl_land *land) {
    if (!land)
        return;
    free_overview(&land->overview);
    free_overview(&land->coming);
    for (int i = 0; i < TL_COUNT(land->windows); i++)
        free(land->windows[i].heights);
    free(land);
}

tl_bounds *tl_overview_bounds(const tl_overview *overview, int level, int x, int y) {
    int whole = overview->sheet.side / TL_BLOCK;
    int side = whole >> level;
    int before = 4 * (whole * whole - side * side) / 3; /* the sum of the finer levels' squares */
    return overview->bounds + before + (size_t)((y & (side - 1)) * side + (x & (side - 1)));
}

static bool begin_overview(tl_overview *overview, const tl_survey_facts *facts,
                           const tl_errand *errand) {
    tl_errand whole = tl_whole_errand(errand->kind, facts, errand->step);
    int side = SMALLEST_SIDE;
    while (side < whole.columns || side < whole.rows)
        side *= 2;
    size_t blocks = 4 * (size_t)(side / TL_BLOCK) * (size_t)(side / TL_BLOCK) / 3;
    free_overview(overview);
    *overview = (tl_overview){
        {malloc(sizeof(float) * (size_t)side * (size_t)whole.rows), side, errand->step},
        malloc(blocks * sizeof(tl_bounds)),
        .has_every_pixel = errand->kind == TL_EVERY_PIXEL};
    for (size_t i = 0; overview->bounds && i < blocks; i++)
        overview->bounds[i] = (tl_bounds){NAN, NAN};
    if (overview->sheet.heights && overview->bounds)
        return true;
    free_overview(overview);
    return false;
}

static void copy_heights(tl_sheet *sheet, tl_rect rect, const uint8_t *patch) {
    const uint8_t *from = patch + sizeof(tl_patch);
    int mask = sheet->side - 1;
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++, from += sizeof(float))
            memcpy(&sheet->heights[(y & mask) * sheet->side + (x & mask)], from, sizeof(float));
}

static void copy_bounds(tl_overview *overview, tl_rect rect, const uint8_t *from) {
    for (int y = rect.top / TL_BLOCK; y * TL_BLOCK < rect.bottom; y++) {
        for (int x = 0; x * TL_BLOCK < rect.right; x++, from += sizeof(tl_bounds)) {
            tl_bounds block;
            memcpy(&block, from, sizeof block);
            for (int level = 0; TL_BLOCK << level <= overview->sheet.side; level++) {
                tl_bounds *kept = tl_overview_bounds(overview, level, x >> level, y >> level);
                if (isnan(block.low) || (block.low >= kept->low && block.high <= kept->high))
                    break;
                *kept = (tl_bounds){fminf(kept->low, block.low), fmaxf(kept->high, block.high)};
            }
        }
    }
}

static bool take_band(tl_land *land, const tl_patch *head, tl_rect rect, const uint8_t *patch) {
    tl_overview *coming = &land->coming;
    if (rect.top == 0 && !begin_overview(coming, &land->facts, &head->errand))
        return false;
    copy_heights(&coming->sheet, rect, patch);
    copy_bounds(coming, rect, patch + tl_patch_bounds_offset(&head->errand));
    tl_merge_statistics(&coming->statistics, &head->statistics);
    coming->sheet.held = (tl_rect){0, 0, rect.right, rect.bottom};
    if (rect.bottom < tl_cover(land->facts.height, coming->sheet.step))
        return true;

    free_overview(&land->overview);
    land->overview = *coming;
    *coming = (tl_overview){0};
    for (int step = land->overview.sheet.step / 2; land->overview.has_every_pixel && step;
         step /= 2)
        land->windows[land->window_count++] = (tl_sheet){NULL, TL_OVERVIEW_SIDE, step};
    return true;
}

static bool take_strip(tl_land *land, int step, tl_rect rect, const uint8_t *patch) {
    for (tl_sheet *window = land->windows; window < land->windows + land->window_count; window++) {
        if (window->step != step)
            continue;
        if (!window->heights)
            window->heights = malloc(sizeof(float) * TL_OVERVIEW_SIDE * TL_OVERVIEW_SIDE);
        if (!window->heights)
            return false;
        copy_heights(window, rect, patch);
        window->held = tl_rect_join(window->held, rect);
    }
    return true;
}

static bool refuse(tl_error *error) {
    return tl_fail(error, "a terrain model is read in slices. Open it with tl_view_survey.");
}

/* It shows the whole model, no finer than the overview holds. */
static bool is_first(const tl_patch *head) {
    const tl_errand *errand = &head->errand;
    int finest = tl_step_for(&head->facts, TL_OVERVIEW_SIDE);
    if (errand->kind == TL_SAMPLES ? errand->step < finest
                                   : errand->kind != TL_EVERY_PIXEL || errand->step != finest)
        return false;
    tl_errand whole = tl_whole_errand(errand->kind, &head->facts, errand->step);
    return memcmp(errand, &whole, sizeof whole) == 0;
}

bool tl_land_take(tl_land *land, const uint8_t *patch, size_t size, tl_error *error) {
    tl_patch head = {0};
    if (!tl_read_patch_head(patch, size, &head))
        return refuse(error);
    const tl_errand *errand = &head.errand;
    if (errand->kind == TL_TRANSECT) {
        tl_measurement *kept = &land->measurements[errand->is_profile ? TL_PROFILE : TL_SPOT];
        kept->is_known = true;
        kept->line = errand->line;
        memcpy(kept->heights, patch + sizeof head, size - sizeof head);
        return true;
    }
    tl_rect rect = {errand->column / errand->step, errand->row / errand->step};
    rect.right = rect.left + errand->columns;
    rect.bottom = rect.top + errand->rows;
    bool ok = land->overview.has_every_pixel ? take_strip(land, errand->step, rect, patch)
                                             : take_band(land, &head, rect, patch);
    return ok || tl_fail(error, "out of memory.");
}

tl_land *tl_land_create(const uint8_t *patch, size_t size, tl_error *error) {
    tl_patch head = {0};
    if (!tl_read_patch_head(patch, size, &head) || !is_first(&head)) {
        refuse(error);
        return NULL;
    }
    tl_land *land = calloc(1, sizeof *land);
    if (!land) {
        tl_fail(error, "out of memory.");
        return NULL;
    }
    land->facts = head.facts;
    land->first_relief = fmax(head.statistics.max_m - head.statistics.min_m, 0);
    if (tl_land_take(land, patch, size, error))
        return land;
    tl_land_destroy(land);
    return NULL;
}

const double *tl_land_measured(const tl_land *land, tl_transect line) {
    for (const tl_measurement *kept = land->measurements;
         kept < land->measurements + TL_MEASUREMENTS; kept++)
        if (kept->is_known && memcmp(&kept->line, &line, sizeof line) == 0)
            return kept->heights;
    return NULL;
}

double tl_land_progress(const tl_land *land) {
    const tl_overview *read = land->overview.has_every_pixel ? &land->overview : &land->coming;
    return (double)read->statistics.count / land->facts.width / land->facts.height;
}

static tl_errand next_band(const tl_land *land) {
    const tl_survey_facts *facts = &land->facts;
    int second_step = tl_step_for(facts, SECOND_LOOK_SIDE);
    if ((double)facts->width * facts->height > LONG_WAIT_PIXELS &&
        land->overview.sheet.step > second_step)
        return tl_whole_errand(TL_SAMPLES, facts, second_step);
    tl_errand band = tl_whole_errand(TL_EVERY_PIXEL, facts, tl_step_for(facts, TL_OVERVIEW_SIDE));
    int done = land->coming.sheet.held.bottom;
    int most = TL_BLOCK * tl_cover(BAND_PIXELS, facts->width * band.step * TL_BLOCK);
    band.row = done * band.step;
    band.rows = band.rows - done < most ? band.rows - done : most;
    return band;
}

static tl_errand next_strip(const tl_land *land, const tl_sheet *window, const tl_focus *focus) {
    const int side = TL_OVERVIEW_SIDE;
    int step = window->step;
    const double *places = focus->has_site ? focus->site : (double[]){focus->column, focus->row};
    int corner[2];
    for (int axis = 0; axis < 2; axis++)
        corner[axis] =
            TL_STRIP * (int)round(tl_clamp(places[axis] / step, -1e6, 1e6) / TL_STRIP) - side / 2;
    tl_rect wanted = tl_rect_overlap(
        (tl_rect){corner[0], corner[1], corner[0] + side, corner[1] + side},
        (tl_rect){0, 0, tl_cover(land->facts.width, step), tl_cover(land->facts.height, step)});
    tl_rect strip = tl_rect_next(window->held, wanted);
    if (tl_rect_is_empty(strip) || (!focus->has_site && 2 * focus->altitude > side * step))
        return (tl_errand){TL_NO_ERRAND};
    return (tl_errand){TL_SAMPLES,
                       strip.left * step,
                       strip.top * step,
                       strip.right - strip.left,
                       strip.bottom - strip.top,
                       step};
}

tl_errand tl_land_wants(const tl_land *land, const tl_focus *focus) {
    bool is_read = land->overview.has_every_pixel;
    for (int i = 0; i < TL_MEASUREMENTS; i++) {
        /* A profile is a thousand requests to a server, until the whole file is at hand. */
        const tl_transect *line = i == TL_SPOT || is_read ? focus->lines[i] : NULL;
        if (line && !tl_land_measured(land, *line))
            return (tl_errand){TL_TRANSECT, .line = *line, .is_profile = i == TL_PROFILE};
    }
    tl_errand errand = is_read ? (tl_errand){TL_NO_ERRAND} : next_band(land);
    for (int i = 0; i < land->window_count && errand.kind == TL_NO_ERRAND; i++)
        errand = next_strip(land, &land->windows[i], focus);
    return errand;
}
