/* The brightness of the Sun, the Moon and the planets. */
#pragma once

#include "sim/ephemeris.h"

/* How a body is lit and seen. Angles are in radians. */
typedef struct {
    double from_sun_au, from_observer_au;
    double phase_angle;
    /* The latitudes on the body where the Sun and the observer are overhead. Only Saturn's and
     * Uranus's brightness depends on them. */
    double sun_latitude, observer_latitude;
    double year; /* only Neptune's brightness depends on it */
} tl_illumination;

/* Returns the visual magnitude outside the atmosphere, for an observer on the Earth. */
double tl_visual_magnitude(tl_sky_body body, const tl_illumination *view);
