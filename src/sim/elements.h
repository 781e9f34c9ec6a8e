/* A satellite's mean elements for SGP4, in the units that catalogues publish them in. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t id; /* the NORAD catalogue number */
    char name[68];
    /* The epoch in two parts, as one double of Unix seconds would be out by a millimetre. */
    double epoch_midnight_unix, epoch_seconds;
    double revolutions_per_day, eccentricity;
    double inclination_deg, node_deg, perigee_deg, mean_anomaly_deg;
    double bstar; /* drag, per Earth radius */
} tl_elements;

/* In Unix seconds. */
static inline double tl_epoch_of(const tl_elements *elements) {
    return elements->epoch_midnight_unix + elements->epoch_seconds;
}

/* This many days from its epoch, a low orbit is commonly out by tens of kilometres. */
#define TL_ELEMENTS_LIFETIME_D 14
