/* A satellite's mean orbital elements for SGP4, in the units that catalogues use. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t id; /* the NORAD catalogue number */
    char name[68];
    /* The epoch is stored as a midnight in Unix seconds, plus the seconds since that midnight. A
     * single double would round the epoch enough to move the satellite by a millimetre. */
    double epoch_midnight_unix, epoch_seconds;
    double revolutions_per_day, eccentricity;
    double inclination_deg, node_deg, perigee_deg, mean_anomaly_deg;
    double bstar; /* the drag term B*, in inverse Earth radii */
} tl_elements;

/* Returns the epoch in Unix seconds. */
static inline double tl_epoch_of(const tl_elements *elements) {
    return elements->epoch_midnight_unix + elements->epoch_seconds;
}

/* This many days after the epoch, the predicted position of a satellite in low orbit is commonly
 * wrong by tens of kilometres. */
#define TL_ELEMENTS_LIFETIME_D 14
