/* SGP4's data layout, which is a structure of arrays. A block holds up to 32 satellites, and a
 * satellite's index in the block's arrays is called its lane. Each stage of SGP4 is a plain loop
 * over the lanes, which the compiler turns into SIMD instructions.
 *
 * Lengths are in Earth radii, times in minutes and angles in radians. In these files, "the report"
 * means Spacetrack Report 3, and short variable names are the report's symbols. */
#pragma once

#include "sim/sgp4.h"

/* The Earth's constants in WGS72. J2, J3 and J4 are the zonal harmonics, which say how the Earth's
 * gravity differs from a sphere's at each latitude. */
#define RADIUS_KM 6378.135
#define KE 0.07436691613317342 /* sqrt(GM) in these units, for GM = 398600.8 km³/s² */
#define J2 0.001082616
#define J3 (-0.00000253881)
#define J4 (-0.00000165597)

enum { LANES = 32 };

typedef double lanes[LANES];

/* Mean orbital elements. `motion` is the mean motion at the epoch, by Brouwer's definition. */
typedef struct {
    double motion, e, inclination, node, perigee, anomaly;
} mean_orbit;

/* The steady (secular) rates of change of the angles, including the effect of the Earth's
 * oblateness. */
typedef struct {
    double node, perigee, anomaly;
} mean_rates;

typedef struct {
    int count;
    int index[LANES];        /* each lane's index in the caller's array of elements */
    struct deep_block *deep; /* NULL in a block of near-Earth orbits */
    lanes epoch_midnight_unix, epoch_seconds;
    lanes a, e, inclination, sin_i, cos_i, node, perigee, anomaly;
    lanes node_rate, perigee_rate, anomaly_rate;
    /* The coefficient of the long-period perturbation that J3 causes in the longitude. */
    lanes long_period;

    /* The coefficients of atmospheric drag. At time t, the square root of the semi-major axis has
     * shrunk by the factor 1 − c1 t − d2 t² − d3 t³ − d4 t⁴, and the mean anomaly has gained lead2
     * t² + … + lead5 t⁵. */
    lanes c1, d2, d3, d4, lead2, lead3, lead4, lead5;
    /* The satellite counts as decayed when the shrink factor above falls below this value. */
    lanes decay_threshold;
    /* The coefficients of the effect of drag on the other elements. `e_wave` is for the periodic
     * effect on the eccentricity. */
    lanes node_drag, perigee_drag, anomaly_drag, e_drag, e_wave;
    /* The report's η, and the values of (1 + η cos M)³ and sin M at the epoch. */
    lanes eta, cube_at_epoch, sin_anomaly_at_epoch;
} block;

/* The mean elements of a block at one time. */
typedef struct {
    lanes a, e, sin_i, cos_i, node, perigee, anomaly;
} mean_lanes;

static inline double long_period_of(double sin_i, double cos_i) {
    double up = 1 + cos_i;
    return -0.25 * J3 / J2 * sin_i * (3 + 5 * cos_i) / (up < 1.5e-12 ? 1.5e-12 : up);
}

/* Converts a catalogue's elements to the units and the mean motion that SGP4 uses (terms.c). */
mean_orbit tl_sgp4_mean_orbit(const tl_elements *elements);
/* Puts a satellite into the block's next free lane. */
void tl_sgp4_add_lane(block *group, const tl_elements *elements, int index, bool is_raw);

/* Propagates all satellites of a block. `minutes` holds each lane's time since its epoch
 * (kernel.c). */
void tl_sgp4_run_block(block *group, const lanes minutes, tl_orbit_states states);
