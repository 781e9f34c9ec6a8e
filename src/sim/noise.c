/* Hash-based random numbers, Perlin gradient noise and fractal noise (fBm). */
#include "sim/noise.h"

/* An integer hash. The odd multipliers spread low bits upwards, and the shifts bring high bits back
 * down. */
static uint32_t hash(uint32_t seed, int x, int y) {
    uint32_t h = seed * 0x9E3779B1U + (uint32_t)x * 0x85EBCA6BU + (uint32_t)y * 0xC2B2AE35U;
    h = (h ^ h >> 16) * 0x7FEB352DU;
    h = (h ^ h >> 15) * 0x846CA68BU;
    return h ^ h >> 16;
}

float tl_random_at(uint32_t seed, int x, int y) {
    return (float)(hash(seed, x, y) >> 8) / (1 << 24);
}

/* Returns the dot product of a cell corner's random gradient with the offset from that corner. */
static float gradient_dot(uint32_t bits, float dx, float dy) {
    return ((float)(bits & 0xFFFF) / 0x8000 - 1) * dx + ((float)(bits >> 16) / 0x8000 - 1) * dy;
}

static float smootherstep(float t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

/* Rounds down to an integer. It is faster than floorf(), which needs a library call on most
 * processors. */
static int floor_to_int(float x) {
    return (int)x - (x < (float)(int)x);
}

float tl_noise(uint32_t seed, float x, float y, int period) {
    int left = floor_to_int(x * (float)period);
    int top = floor_to_int(y * (float)period);
    float dx = x * (float)period - (float)left;
    float dy = y * (float)period - (float)top;
    int mask = period - 1;
    float rows[2];
    for (int j = 0; j < 2; j++) {
        int row = (top + j) & mask;
        float west = gradient_dot(hash(seed, left & mask, row), dx, dy - (float)j);
        float east = gradient_dot(hash(seed, (left + 1) & mask, row), dx - 1, dy - (float)j);
        rows[j] = west + (east - west) * smootherstep(dx);
    }
    return 1.6F * (rows[0] + (rows[1] - rows[0]) * smootherstep(dy));
}

float tl_fractal(uint32_t seed, float x, float y, int period, int octaves, float gain) {
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        /* Gradient noise is 0 at the corners of its cells, so each octave is shifted to keep the
         * corners from lining up. */
        float shift = 0.3719F * (float)octave;
        sum += strength *
               tl_noise(16 * seed + (uint32_t)octave, x + shift, y - shift, period << octave);
        strength *= gain;
    }
    return sum;
}
