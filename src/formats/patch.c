#include "formats/patch.h"

#include <math.h>
#include <stdlib.h>

int tl_step_for(const tl_survey_facts *facts, int side) {
    int step = 1;
    while (tl_cover(facts->width, step) > side || tl_cover(facts->height, step) > side)
        step *= 2;
    return step;
}

tl_errand tl_whole_errand(tl_errand_kind kind, const tl_survey_facts *facts, int step) {
    return (tl_errand){kind, 0, 0, tl_cover(facts->width, step), tl_cover(facts->height, step),
                       step};
}

int tl_transect_count(tl_transect line) {
    int across = abs(line.to[0] - line.from[0]);
    int down = abs(line.to[1] - line.from[1]);
    int count = (across > down ? across : down) + 1;
    return count < TL_MOST_LINE_POINTS ? count : TL_MOST_LINE_POINTS;
}

void tl_transect_pixel(tl_transect line, int index, int pixel[2]) {
    double share = index ? (double)index / (tl_transect_count(line) - 1) : 0;
    for (int axis = 0; axis < 2; axis++)
        pixel[axis] = (int)floor(line.from[axis] + share * (line.to[axis] - line.from[axis]) + 0.5);
}

size_t tl_patch_bounds_offset(const tl_errand *errand) {
    return sizeof(tl_patch) + sizeof(float) * (size_t)errand->columns * (size_t)errand->rows;
}

size_t tl_patch_size(const tl_errand *errand) {
    if (errand->kind == TL_TRANSECT)
        return sizeof(tl_patch) + sizeof(double) * (size_t)tl_transect_count(errand->line);
    size_t blocks =
        (size_t)tl_cover(errand->columns, TL_BLOCK) * (size_t)tl_cover(errand->rows, TL_BLOCK);
    return tl_patch_bounds_offset(errand) +
           (errand->kind == TL_PIXELS ? 0 : blocks * sizeof(tl_bounds));
}
