/* Eclipses of the Sun and the Moon as they are seen from one place.
 *
 * Times are Unix seconds; docs/accuracy.md gives the errors. */
#pragma once

#include "sim/eclipse.h"
#include "sim/ephemeris.h"

/* Returns the fraction of the Sun's disc that the Moon covers, from 0 to 1. */
double tl_obscuration(const tl_apparent *sun, const tl_apparent *moon);

typedef struct {
    tl_eclipse_kind kind; /* what this place gets: none, partial, total or annular */
    double maximum;
    /* The first to the fourth contact. The second and third are NaN in a partial eclipse. */
    double contacts[4];
    double obscuration; /* at the maximum */
    /* The moment of the deepest eclipse with the whole Sun above the horizon, or NaN if there is
     * none, and the kind of eclipse that can be seen then. */
    double best_time;
    tl_eclipse_kind visible_kind;
} tl_local_solar_eclipse;

/* Returns the eclipse that is in progress at this place, whether or not the Sun is up. Its kind is
 * TL_NO_ECLIPSE if there is none, and its times are then NaN. */
tl_local_solar_eclipse tl_solar_eclipse_at(tl_lat_lon place, double unix_seconds);

/* Returns the first visible eclipse whose `best_time` is more than two seconds after the given
 * time. Its kind is TL_NO_ECLIPSE if there is none before the year 2401. */
tl_local_solar_eclipse tl_next_visible_solar_eclipse(tl_lat_lon place, double unix_seconds);

typedef struct {
    tl_eclipse_kind kind; /* none, penumbral, partial or total */
    double maximum;
    /* When the Moon enters the penumbra and the umbra, when totality begins and ends, and when the
     * Moon leaves the umbra and the penumbra (P1, U1 to U4, P4). A contact that does not happen is
     * NaN. */
    double contacts[6];
    /* How far the Moon is inside the umbra at the maximum, in diameters of the Moon. It is negative
     * in a penumbral eclipse. */
    double umbral_magnitude;
    double best_time; /* as for a solar eclipse, with the Moon above the horizon */
    tl_eclipse_kind visible_kind;
} tl_local_lunar_eclipse;

/* These work like the functions for solar eclipses. The contacts are the same at every place. */
tl_local_lunar_eclipse tl_lunar_eclipse_at(tl_lat_lon place, double unix_seconds);
tl_local_lunar_eclipse tl_next_visible_lunar_eclipse(tl_lat_lon place, double unix_seconds);
