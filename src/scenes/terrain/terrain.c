#include "scenes/terrain/terrain.h"

#include "base/angle.h"
#include "scenes/terrain/quadtree.h"

tl_vec3 tl_relief_point(const tl_relief *relief, double column, double row, double height) {
    double metres = height * relief->scale_m + relief->offset_m;
    return tl_add(relief->origin, (tl_vec3){column * relief->pixel_m, metres * relief->exaggeration,
                                            row * relief->pixel_m});
}

tl_vec3 tl_relief_place(const tl_relief *relief, tl_vec3 point) {
    return tl_times(tl_sub(point, relief->origin), 1 / relief->pixel_m);
}

tl_bounds tl_land_range(const tl_land *land) {
    const tl_height_statistics *all = &land->overview.statistics;
    return isnan(all->min_m) ? (tl_bounds){0, 0}
                             : (tl_bounds){(float)all->min_m, (float)all->max_m};
}

static int block_pixels(const tl_land *land, int level) {
    return TL_BLOCK * land->overview.sheet.step << level;
}

static bool is_top_level(const tl_land *land, int level) {
    return TL_BLOCK << level == land->overview.sheet.side;
}

/* Of a square of blocks. Beyond the edge of a model that does not repeat, the last block goes on.
 */
static tl_bounds bounds_of(const tl_land *land, int level, int left, int top, int count) {
    int size = block_pixels(land, level);
    bool repeats = land->facts.is_generated;
    tl_bounds all = {NAN, NAN};
    for (int y = top; y < top + count; y++) {
        for (int x = left; x < left + count; x++) {
            const tl_bounds *one = tl_overview_bounds(
                &land->overview, level,
                repeats ? x : (int)tl_clamp(x, 0, tl_cover(land->facts.width, size) - 1),
                repeats ? y : (int)tl_clamp(y, 0, tl_cover(land->facts.height, size) - 1));
            all = (tl_bounds){fminf(all.low, one->low), fmaxf(all.high, one->high)};
        }
    }
    return all;
}

tl_bounds tl_land_bounds(const tl_land *land, int column, int row, int size) {
    int level = 0;
    while (!is_top_level(land, level) && 2 * block_pixels(land, level) < size)
        level++;
    double block = block_pixels(land, level);
    return bounds_of(land, level, (int)floor(column / block), (int)floor(row / block), 3);
}

/* Between the corners of a block, each as high as anything in the blocks round it. */
static double ceiling_at(const tl_land *land, int level, double column, double row) {
    double x = tl_clamp(column / block_pixels(land, level), -1e8, 1e8);
    double y = tl_clamp(row / block_pixels(land, level), -1e8, 1e8);
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int corner_x = (int)floor(x) + corner % 2;
        int corner_y = (int)floor(y) + corner / 2;
        double high = NAN;
        for (int up = 0; isnan(high) && !is_top_level(land, level + up); up++)
            high = bounds_of(land, level + up, (corner_x >> up) - 1, (corner_y >> up) - 1, 3).high;
        sum += (1 - fabs(x - corner_x)) * (1 - fabs(y - corner_y)) *
               (isnan(high) ? tl_land_range(land).high : high);
    }
    return sum;
}

double tl_land_ceiling(const tl_land *land, double column, double row, double reach) {
    int level = 0;
    while (!is_top_level(land, level + 1) && block_pixels(land, level + 1) < 2 * reach)
        level++;
    double share = tl_clamp(2 * reach / block_pixels(land, level) - 1, 0, 1);
    return (1 - share) * ceiling_at(land, level, column, row) +
           share * ceiling_at(land, level + 1, column, row);
}

double tl_sheet_height(const tl_land *land, int index, double column, double row) {
    const tl_survey_facts *facts = &land->facts;
    const tl_sheet *sheet = tl_land_sheet(land, index);
    const tl_rect *held = &sheet->held;
    bool repeats = facts->is_generated;
    double x = (repeats ? tl_mod(column, facts->width) : column) / sheet->step;
    double y = (repeats ? tl_mod(row, facts->height) : row) / sheet->step;
    if (!(x >= held->left && y >= held->top && x < held->right && y < held->bottom) ||
        (!repeats && (column > facts->width - 1 || row > facts->height - 1)))
        return NAN;
    double sum = 0;
    double known = 0;
    for (int corner = 0; corner < 4; corner++) {
        int i = (int)x + corner % 2;
        int j = (int)y + corner / 2;
        double weight = (1 - fabs(x - i)) * (1 - fabs(y - j));
        i = i < held->right || repeats ? i : i - 1;
        j = j < held->bottom || repeats ? j : j - 1;
        float height =
            sheet->heights[(j & (sheet->side - 1)) * sheet->side + (i & (sheet->side - 1))];
        sum += isnan(height) ? 0 : weight * height;
        known += isnan(height) ? 0 : weight;
    }
    return known >= 0.5 ? sum / known : NAN;
}

double tl_land_height(const tl_land *land, double column, double row) {
    int index = land->window_count;
    for (; index > 0; index--) {
        const tl_sheet *sheet = tl_land_sheet(land, index);
        double x = column / sheet->step;
        double y = row / sheet->step;
        if (x >= sheet->held.left && y >= sheet->held.top && x < sheet->held.right &&
            y < sheet->held.bottom)
            break;
    }
    return tl_sheet_height(land, index, column, row);
}

void tl_relief_look_from(tl_relief *relief, tl_vec3 eye) {
    tl_vec3 place = tl_relief_place(relief, eye);
    double ceiling = tl_land_ceiling(relief->land, place.x, place.z, 0);
    relief->focus.column = place.x;
    relief->focus.row = place.z;
    relief->focus.altitude =
        fmax(eye.y - tl_relief_point(relief, 0, 0, ceiling).y, 0) / relief->pixel_m;
}

/* NaN over a gap. */
static double clearance(const tl_relief *relief, tl_ray ray, double distance) {
    tl_vec3 point = tl_add(ray.origin, tl_times(ray.direction, distance));
    tl_vec3 place = tl_relief_place(relief, point);
    return point.y -
           tl_relief_point(relief, 0, 0, tl_land_height(relief->land, place.x, place.z)).y;
}

double tl_relief_hit(const tl_relief *relief, tl_ray ray) {
    const double stride = 0.003; /* of the distance so far: about two pixels of the screen */
    tl_bounds range = tl_land_range(relief->land);
    double to_top = (tl_relief_point(relief, 0, 0, range.high).y + relief->pixel_m - ray.origin.y) /
                    ray.direction.y;
    double to_bottom =
        (tl_relief_point(relief, 0, 0, range.low).y - relief->pixel_m - ray.origin.y) /
        ray.direction.y;
    double near = fmax(fmin(to_top, to_bottom), 0);
    double last = fmin(fmax(to_top, to_bottom), tl_relief_reach(relief));
    double longest = (last - near) / 16;
    for (bool was_above = clearance(relief, ray, near) > 0; near < last && longest > 1e-9 * last;) {
        double far = near + fmin(fmax(stride * near, 0.25 * relief->pixel_m), longest);
        double above = clearance(relief, ray, far);
        for (int i = 0; was_above && above <= 0 && i < 24; i++)
            *(clearance(relief, ray, (near + far) / 2) > 0 ? &near : &far) = (near + far) / 2;
        if (was_above && above <= 0)
            return far;
        was_above = above > 0;
        near = far;
    }
    return NAN;
}
