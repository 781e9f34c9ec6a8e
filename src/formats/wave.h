/* Reads WAV audio (8- to 32-bit integers or 32- or 64-bit floats, mono or stereo, at any sample
 * rate), and writes 16-bit stereo WAV. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { TL_WAVE_HEADER_BYTES = 44, TL_WAVE_PAIR_BYTES = 4 };

/* A parsed file. `samples` points into the caller's bytes. */
typedef struct {
    const uint8_t *samples;
    int64_t count; /* samples per channel */
    int channels, sample_bytes;
    bool is_float;
    double rate;
} tl_wave;

/* Parses a WAV file. If the file is truncated, the samples before the cut are still returned. */
bool tl_read_wave(const uint8_t *bytes, size_t size, tl_wave *wave, tl_error *error);

/* Resamples the sound and adds it to `count` pairs of left and right samples. Pair number i gets
 * the sound at the time start + i × step_s, in seconds. Times outside the file are silent. */
void tl_mix_wave(const tl_wave *wave, double start, double step_s, int count, float *pairs);

/* Writes the header of a 16-bit stereo file that holds `count` pairs of samples. */
void tl_write_wave_header(uint32_t rate, uint32_t count, uint8_t header[TL_WAVE_HEADER_BYTES]);
/* Writes `count` pairs of samples as 16-bit integers. Samples beyond ±1 are clipped. */
void tl_write_wave_pairs(const float *pairs, int count, uint8_t *bytes);
