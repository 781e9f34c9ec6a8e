/* Moves a star from its place in the catalogue to where an observer sees it. */
#include "sim/star.h"

#include "sim/timescale.h"

static tl_vec3 from_floats(const float v[3]) {
    return (tl_vec3){v[0], v[1], v[2]};
}

tl_vec3 tl_apparent_star(const tl_viewpoint *viewpoint, const tl_catalogue_star *star) {
    static const double julian_year_s = 365.25 * 86400;
    double years = (viewpoint->unix_seconds - TL_J2000_UNIX) / julian_year_s;
    tl_vec3 moved =
        tl_add(from_floats(star->direction), tl_times(from_floats(star->proper_motion), years));
    tl_vec3 of_date = tl_transform_direction(&viewpoint->equator_from_j2000, moved);
    /* Aberration tilts the direction towards the observer's velocity, by up to 21″. */
    return tl_normalize(tl_add(of_date, viewpoint->velocity_c));
}
