/* Keplerian (two-body) orbits around the Earth, given by six elements, in the TEME frame of
 * sim/sgp4.h. */
#pragma once

#include "sim/globe.h"

#include <stdbool.h>

/* The gravitational constant times the Earth's mass, from WGS84. */
#define TL_EARTH_GM 398600.4418 /* km³/s² */
/* The strength of the equatorial bulge in the Earth's gravity field, from the model EGM96. */
#define TL_EARTH_J2 1.08262668e-3

typedef struct {
    tl_vec3 position_km, velocity_km_s;
} tl_motion;

/* Keplerian orbital elements. Angles are in radians. */
typedef struct {
    double a_km, e, inclination, node, perigee, mean_anomaly;
    double epoch_unix;
    bool has_j2; /* whether the Earth's oblateness makes the node, perigee and mean anomaly drift */
} tl_kepler;

/* Returns the semi-major axis for a period, by Kepler's third law. */
double tl_kepler_size_km(double period_s);

/* The rates at which an orbit's three angles change, in radians per second. */
typedef struct {
    double node, perigee, mean_anomaly;
} tl_kepler_rates;

/* Returns the rates of an orbit's angles. If `has_j2` is set, they include the steady (secular)
 * drift due to the Earth's oblateness, to first order in J2 (Vallado, Fundamentals, section
 * 9.6). */
tl_kepler_rates tl_kepler_rates_of(const tl_kepler *orbit);

/* Propagates the elements to a new epoch. The resulting angles are from 0 to 2 pi. */
tl_kepler tl_kepler_at(const tl_kepler *orbit, double unix_seconds);

/* Solves Kepler's equation M = E − e sin E for the eccentric anomaly E, given the mean anomaly M.
 * The result is in the same revolution as M. The eccentricity e may be up to 0.999. */
double tl_eccentric_anomaly(double mean_anomaly, double e);

/* An ellipse with a focus at the origin. Its points are centre + major cos E + minor sin E. */
typedef struct {
    tl_vec3 centre, major, minor;
} tl_ellipse;

tl_ellipse tl_kepler_ellipse(const tl_kepler *orbit);
tl_vec3 tl_ellipse_point(const tl_ellipse *ellipse, double anomaly);

/* Returns the position and velocity at the orbit's epoch. */
tl_motion tl_kepler_motion(const tl_kepler *orbit);

/* Finds the osculating ellipse, which is the orbit that the body would follow without
 * perturbations. Returns false if the body would escape.
 *
 * The vectors `major` and `minor` are chosen so that the body is at anomaly 0. They are conjugate
 * semi-diameters, and in general not the ellipse's axes. Unlike the axes, they are well defined
 * even for a circle. */
bool tl_osculating_ellipse(const tl_motion *motion, tl_ellipse *ellipse);

/* The same for the position `r` and the velocity `v` around any central body, in any units. `gm` is
 * the gravitational constant times the sum of the two masses. */
bool tl_two_body_ellipse(tl_vec3 r, tl_vec3 v, double gm, tl_ellipse *ellipse);
