/* Seeded noise. Each value is a function of position, so it does not depend on the order
 * of calls. */
#pragma once

#include <stdint.h>

/* Returns a random number in [0, 1) for a seed and two integers. */
float tl_random_at(uint32_t seed, int x, int y);

/* Gradient noise (Perlin 1985), within about ±1. The unit square has `period` cells on a side,
 * which must be a power of two. The noise repeats outside that square. */
float tl_noise(uint32_t seed, float x, float y, int period);

/* Fractal noise (fBm): a sum of octaves, each with twice the frequency and `gain` times the
 * amplitude of the previous one. */
float tl_fractal(uint32_t seed, float x, float y, int period, int octaves, float gain);
