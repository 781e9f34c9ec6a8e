/* The positions of the eight planets relative to the Sun.
 *
 * Times are Unix seconds in the years 1600 to 2400. sim/globe.h defines the frames and
 * sim/timescale.h the time scales. docs/accuracy.md gives the errors. */
#pragma once

#include "sim/globe.h"

/* tl_rotation_z() of this angle rotates from the ecliptic2000 frame to the j2000 frame. */
#define TL_J2000_OBLIQUITY (84381.406 * TL_ARCSECOND)

typedef enum {
    TL_PLANET_MERCURY,
    TL_PLANET_VENUS,
    TL_PLANET_EARTH,
    TL_PLANET_MARS,
    TL_PLANET_JUPITER,
    TL_PLANET_SATURN,
    TL_PLANET_URANUS,
    TL_PLANET_NEPTUNE,
    TL_PLANET_COUNT,
} tl_planet;

/* Both vectors are relative to the Sun's centre, in the ecliptic2000 frame. They are geometric,
 * which means that they are not corrected for the travel time of light. */
typedef struct {
    tl_vec3 position_au, velocity_au_day;
} tl_planet_motion;

tl_planet_motion tl_heliocentric_motion(tl_planet planet, double unix_seconds);

/* Returns only the position that tl_heliocentric_motion() gives. */
tl_vec3 tl_heliocentric_au(tl_planet planet, double unix_seconds);
