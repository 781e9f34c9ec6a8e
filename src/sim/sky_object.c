/* Gives the apparent place of a body or a star in one form. */
#include "sim/sky_object.h"

tl_apparent tl_apparent_object(const tl_viewpoint *viewpoint, tl_sky_object object) {
    if (!object.star)
        return tl_apparent_body(viewpoint, object.body);
    return (tl_apparent){
        .direction = tl_apparent_star(viewpoint, object.star),
        .distance_au = NAN,
        .angular_radius = NAN,
        .to_sun = {NAN, NAN, NAN},
        .phase_angle = NAN,
        .illuminated_fraction = NAN,
        .magnitude = object.star->magnitude,
        .ring_tilt = NAN,
    };
}
