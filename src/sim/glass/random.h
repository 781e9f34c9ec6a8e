/* A seeded random number generator that gives the same numbers on every machine. */
#pragma once

#include <stdint.h>

/* SplitMix64 (Steele, Lea and Flood 2014). Any value of the state is a valid seed. */
static inline double random_between(uint64_t *state, double low, double high) {
    *state += 0x9E3779B97F4A7C15U;
    uint64_t bits = (*state ^ *state >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
