/* The apparent places and the appearance of the Sun, the Moon and the planets.
 *
 * Times are Unix seconds in the years 1600 to 2400, and angles are in radians. sim/globe.h defines
 * the frames and sim/timescale.h the time scales. docs/accuracy.md gives the errors. */
#pragma once

#include "sim/sun.h"

#include <stdbool.h>

typedef enum {
    TL_SUN,
    TL_MOON,
    TL_MERCURY,
    TL_VENUS,
    TL_MARS,
    TL_JUPITER,
    TL_SATURN,
    TL_URANUS,
    TL_NEPTUNE,
    TL_SKY_BODY_COUNT,
} tl_sky_body;

typedef struct {
    const char *name, *label; /* such as "mars" and "Mars" */
    double radius_km;         /* at the equator */
    double flattening;
} tl_sky_body_facts;

extern const tl_sky_body_facts tl_sky_bodies[TL_SKY_BODY_COUNT];

/* An observer at one moment, with everything that the places of all bodies share. */
typedef struct {
    double unix_seconds;
    tl_sun sun; /* the geocentric Sun, and the Earth's orientation */
    tl_mat4 equator_from_j2000, equator_from_ecliptic2000;
    tl_mat4 horizon_from_equator;
    double sidereal_time; /* local apparent sidereal time, 0 to 2 pi */
    tl_vec3 position_km;  /* the observer from the Earth's centre, in the equator frame */
    tl_vec3 velocity_c; /* the observer's velocity over the speed of light, in the equator frame */
    tl_vec3 earth_velocity_c; /* the same for the Earth's centre */
    tl_vec3 from_sun_au;      /* the observer from the Sun's centre, in the equator frame */
} tl_viewpoint;

/* `place` is a geodetic latitude and longitude at sea level, or NULL for the Earth's centre. The
 * Earth's centre gets the horizon and the sidereal time of latitude 0 and longitude 0. */
tl_viewpoint tl_viewpoint_at(double unix_seconds, const tl_lat_lon *place);

/* A body as the observer sees it, with light time, aberration and parallax but no refraction. */
typedef struct {
    tl_vec3 direction;     /* a unit vector in the equator frame */
    double distance_au;    /* how far the light has travelled */
    double angular_radius; /* of the equator */
    tl_vec3 to_sun;        /* the unit vector to the Sun, in the equator frame; zero for the Sun */
    double phase_angle;    /* the angle at the body between the Sun and the observer */
    double illuminated_fraction;
    double magnitude; /* visual, outside the atmosphere; eclipses are ignored */
    double ring_tilt; /* for Saturn: the observer's latitude above the rings, north positive */
} tl_apparent;

tl_apparent tl_apparent_body(const tl_viewpoint *viewpoint, tl_sky_body body);

/* Returns the rotation from a body's own frame to the equator frame, when the light left the body.
 * The body's north pole is +Y, and its longitude 180° is +Z, as in the earth frame. */
tl_mat4 tl_equator_from_body(const tl_viewpoint *viewpoint, tl_sky_body body);
