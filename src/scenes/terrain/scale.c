#include "scenes/terrain/scale.h"

#include "base/angle.h"

void *tl_read_land(const uint8_t *bytes, size_t size, tl_error *error) {
    return tl_land_create(bytes, size, error);
}

void tl_free_land(void *land) {
    tl_land_destroy(land);
}

bool tl_knows_heights(const tl_land *land, const tl_params *params) {
    return !land->facts.needs_scale || !tl_get(params, "height-scale")->is_none;
}

double tl_pixel_m(const tl_land *land, const tl_params *params) {
    const tl_value *given = tl_get(params, "metres-per-pixel");
    return !isnan(land->facts.metres_per_pixel) || given->is_none ? land->facts.metres_per_pixel
                                                                  : given->numbers[0];
}

/* Where a scale is unknown, one is taken that gives gentle hills. */
tl_relief tl_relief_of(const tl_land *land, const tl_params *params, double exaggeration) {
    const double steepness = 0.08; /* the relief over the longer side */
    double side = fmax(land->facts.width, land->facts.height);
    double relief = land->first_relief > 0 ? land->first_relief : 1;
    tl_relief shape = {land, .pixel_m = tl_pixel_m(land, params), .scale_m = 1,
                       .exaggeration = exaggeration};
    if (!tl_knows_heights(land, params)) {
        shape.scale_m = steepness * side * (isnan(shape.pixel_m) ? 1 : shape.pixel_m) / relief;
    } else if (land->facts.needs_scale) {
        shape.scale_m = tl_number(params, "height-scale");
        shape.offset_m = tl_number(params, "height-offset");
    }
    if (isnan(shape.pixel_m))
        shape.pixel_m = relief * shape.scale_m / (steepness * side);
    shape.pixel_m = tl_clamp(shape.pixel_m, 1e-6, 1e9);
    shape.origin =
        tl_times((tl_vec3){1 - land->facts.width, 0, 1 - land->facts.height}, shape.pixel_m / 2);
    return shape;
}
