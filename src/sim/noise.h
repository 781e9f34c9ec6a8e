/* Seeded randomness that is a function of place, and so the same in any order of asking. */
#pragma once

#include <stdint.h>

/* From 0 up to 1, by two integers and a seed. */
float tl_random_at(uint32_t seed, int x, int y);

/* Gradient noise (Perlin 1985), within about ±1. It has `period` features to the unit square, a
 * power of two, and repeats beyond that square. */
float tl_noise(uint32_t seed, float x, float y, int period);

/* A sum of such noises, each twice as fine and `gain` times as strong as the one before. */
float tl_fractal(uint32_t seed, float x, float y, int period, int octaves, float gain);
