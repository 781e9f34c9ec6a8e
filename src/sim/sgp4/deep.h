/* SGP4's deep-space extension, for periods of 225 minutes or more. deep.c adds the gravity of the
 * Sun and the Moon. resonance.c adds the resonance of 12-hour and 24-hour orbits with the Earth's
 * uneven gravity field. */
#pragma once

#include "base/phasor.h"
#include "sim/sgp4/block.h"

/* The coefficients of the periodic perturbations that the Sun or the Moon causes. Each orbital
 * element has two or three coefficients. They multiply functions of the true anomaly of the Sun or
 * the Moon. */
typedef struct {
    lanes anomaly_at_epoch;
    lanes e[2], inclination[2], anomaly[3], perigee[3], node[2];
} third_body;

typedef enum { DAY_RESONANCE, HALF_DAY_RESONANCE } resonance_kind;

/* The integrator's state at one step: the resonant longitude, the mean motion, and their
 * derivatives. */
typedef struct {
    double minutes, longitude, motion, longitude_rate, motion_rate, motion_acceleration;
} resonance_step;

typedef struct {
    int lane;
    resonance_kind kind;
    /* For each harmonic, the phasor of −phase, multiplied by the harmonic's amplitude. */
    phasor weight[10];
    double sidereal_at_epoch, perigee_at_epoch, perigee_rate, longitude_drift;
    /* `first` is the state at the epoch, and `latest` is the current state. `earlier` and `recent`
     * are checkpoints, so that going back a little in time does not need a new integration from the
     * epoch. */
    resonance_step first, earlier, recent, latest;
} resonance;

typedef struct deep_block {
    /* The steady rates of change of the elements that the Sun and the Moon cause. */
    lanes e_rate, inclination_rate, node_rate, perigee_rate, anomaly_rate;
    third_body sun, moon;
    int resonant_count;
    resonance resonances[LANES];
} deep_block;

void tl_sgp4_deep_init(deep_block *deep, int lane, const mean_orbit *orbit, const mean_rates *rates,
                       const tl_elements *elements);
/* Adds the steady (secular) drift that the Sun and the Moon cause in every element except the
 * inclination. It also applies the resonance. */
void tl_sgp4_deep_secular(const block *group, const lanes minutes, mean_lanes *mean);
/* Adds the periodic perturbations by the Sun and the Moon, and computes the inclination. */
void tl_sgp4_deep_periodic(const block *group, const lanes minutes, mean_lanes *mean);

/* Prepares the integration of a resonant orbit, and does nothing for any other orbit. `rates` holds
 * the combined effect of the Earth's oblateness, the Sun and the Moon. */
void tl_sgp4_resonance_init(deep_block *deep, int lane, const mean_orbit *orbit,
                            const mean_rates *rates, double oblate_perigee_rate, double epoch_unix);
/* For each resonant lane, scales the semi-major axis and replaces the mean anomaly. */
void tl_sgp4_resonate(deep_block *deep, const lanes minutes, mean_lanes *mean);
