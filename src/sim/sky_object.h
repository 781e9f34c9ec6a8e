/* A body or a star, for code that treats the two alike. */
#pragma once

#include "sim/ephemeris.h"
#include "sim/star.h"

/* Something in the sky: a star if `star` is not NULL, and otherwise `body`. */
typedef struct {
    tl_sky_body body;
    const tl_catalogue_star *star;
} tl_sky_object;

/* For a star, only `direction` and `magnitude` have values. The other members are NaN. */
tl_apparent tl_apparent_object(const tl_viewpoint *viewpoint, tl_sky_object object);
