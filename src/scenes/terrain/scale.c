#include "scenes/terrain/scale.h"

#include "base/angle.h"

void *tl_read_clipmap(const uint8_t *bytes, size_t size, tl_error *error) {
    return tl_clipmap_create(bytes, size, error);
}

void tl_free_clipmap(void *clipmap) {
    tl_clipmap_destroy(clipmap);
}

bool tl_knows_heights(const tl_clipmap *clipmap, const tl_params *params) {
    return !clipmap->facts.needs_scale || !tl_get(params, "height-scale")->is_none;
}

double tl_pixel_m(const tl_clipmap *clipmap, const tl_params *params) {
    const tl_value *given = tl_get(params, "metres-per-pixel");
    double in_file = clipmap->facts.metres_per_pixel;
    return !isnan(in_file) || given->is_none ? in_file : given->numbers[0];
}

/* If the file's scale is unknown, a scale is chosen that makes the terrain look like gentle
 * hills. */
tl_terrain tl_terrain_of(const tl_clipmap *clipmap, const tl_params *params, double exaggeration) {
    const double steepness = 0.08; /* the range of heights divided by the longer side */
    double side = fmax(clipmap->facts.width, clipmap->facts.height);
    double height_range = clipmap->first_height_range > 0 ? clipmap->first_height_range : 1;
    tl_terrain shape = {clipmap, .pixel_m = tl_pixel_m(clipmap, params), .scale_m = 1,
                        .exaggeration = exaggeration};
    if (!tl_knows_heights(clipmap, params)) {
        shape.scale_m =
            steepness * side * (isnan(shape.pixel_m) ? 1 : shape.pixel_m) / height_range;
    } else if (clipmap->facts.needs_scale) {
        shape.scale_m = tl_number(params, "height-scale");
        shape.offset_m = tl_number(params, "height-offset");
    }
    if (isnan(shape.pixel_m))
        shape.pixel_m = height_range * shape.scale_m / (steepness * side);
    shape.pixel_m = tl_clamp(shape.pixel_m, 1e-6, 1e9);
    shape.origin = tl_times((tl_vec3){1 - clipmap->facts.width, 0, 1 - clipmap->facts.height},
                            shape.pixel_m / 2);
    return shape;
}
