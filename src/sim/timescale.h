/* Astronomical time scales.
 *
 * Clocks give UTC, which is stored here as Unix seconds. The Earth's rotation is measured in UT1,
 * which is taken to equal UTC, because leap seconds keep the two within 0.9 s. Orbits are computed
 * in Terrestrial Time (TT), which is uniform. The difference TT − UT1 is called ΔT. */
#pragma once

#include <stdbool.h>

/* 2000-01-01 12:00, the epoch of the astronomical series. */
#define TL_J2000_UNIX 946728000.0

/* Returns TT − UTC in seconds. From 1972 to 2027, it comes from the table of leap seconds. For
 * earlier times it is the observed ΔT, and for later times it is a prediction of ΔT. */
double tl_tt_minus_utc(double unix_seconds);

/* Returns whether a time is in the first second after a leap second. */
bool tl_follows_leap_second(double unix_seconds);

/* Returns the Julian centuries of TT since J2000. */
double tl_centuries_tt(double unix_seconds);

/* Evaluates a polynomial in time by Horner's method. The constant term comes first. */
double tl_time_polynomial(const double coefficients[5], double centuries);
