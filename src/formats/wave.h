/* WAV sound files: whole numbers of 8 to 32 bits or floats, in mono or stereo, at any rate. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { TL_WAVE_HEADER_BYTES = 44, TL_WAVE_PAIR_BYTES = 4 };

/* A view of the file's bytes. */
typedef struct {
    const uint8_t *samples;
    int64_t count; /* for each channel */
    int channels, sample_bytes;
    bool is_float;
    double rate;
} tl_wave;

/* A file that is cut short gives the samples that it has. */
bool tl_read_wave(const uint8_t *bytes, size_t size, tl_wave *wave, tl_error *error);

/* Adds to `count` pairs of left and right the sound from `start` seconds on, at steps of `step_s`.
 * There is silence before and after it. */
void tl_mix_wave(const tl_wave *wave, double start, double step_s, int count, float *pairs);

/* What is written is 16-bit stereo. Samples beyond ±1 are clipped. */
void tl_write_wave_header(uint32_t rate, uint32_t count, uint8_t header[TL_WAVE_HEADER_BYTES]);
void tl_write_wave_pairs(const float *pairs, int count, uint8_t *bytes);
