/* Instruments and notes. An instrument has a few layers, each a waveform or a band of noise with an
 * envelope. */
#pragma once

#include "sim/sound.h"

#include <math.h>

/* Sound is rendered in blocks of BLOCK samples. Pitch and gain are computed only at both ends of a
 * block, and are interpolated linearly between them. */
enum { BLOCK = 64, MAX_LAYERS = 7 };

/* The waveforms are ordered by their number of harmonics, from the fewest to the most. NOISE comes
 * last. */
typedef enum { SINE, ROUND, HOLLOW, WARM, BRIGHT, NOISE } timbre;

typedef struct {
    timbre timbre;
    double ratio; /* the layer's frequency divided by the note's */
    double gain;
    /* The times of the envelope's rise and exponential decay. If `decay_s` is 0, the note does not
     * decay. */
    double attack_s, decay_s;
    double pan, delay_s;
    /* For a noise layer, the bandwidth divided by the centre frequency. The left and right channels
     * get different noise, so a very narrow band sounds like a tone that reverberates in a hall. */
    double width;
    /* The pitch starts too high by the fraction `bend`, and then settles exponentially with the
     * time constant `bend_s`. */
    double bend, bend_s;
    /* The pitch rises and falls by the fraction `vibrato`, `vibrato_hz` times a second. It starts
     * at its lowest value. */
    double vibrato, vibrato_hz;
} layer;

typedef struct {
    double release_s; /* the time from a note's end to silence */
    layer layers[MAX_LAYERS];
} instrument;

typedef struct {
    double start, length, hz, gain, pan;
    uint32_t seed;
} note;

/* The data for rendering one cue during one block of samples. Times are in seconds since the cue
 * began. For a sound effect, they run at the score's pace. */
typedef struct {
    const tl_score *score;
    double times[2]; /* at the block's start and end */
    double gains[2]; /* at the block's start and end */
    double until, pan;
    float *pairs; /* the output samples, to which notes are added */
} cue_block;

/* Smoothstep: 0 for x ≤ 0, 1 for x ≥ 1, and a smooth curve between. */
static inline double smoothstep(double x) {
    return x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x);
}

static inline double hz_of(int midi_key) {
    return 440 * exp2((midi_key - 69) / 12.0);
}

/* Wellons's "lowbias32" hash. Every bit of the result depends on every bit of the input. */
static inline uint32_t hash32(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/* Returns a random number in [0, 1) that depends only on the two arguments. Pass different values
 * of `purpose` to get several independent numbers from one seed. */
static inline double random_fraction(uint32_t seed, uint32_t purpose) {
    return hash32(hash32(seed) + purpose) * 0x1p-32;
}

void tl_make_waves(tl_score *score);

/* Plays a note with at most the first `layer_count` layers of the instrument. */
void tl_play_note(const cue_block *part, const instrument *source, int layer_count,
                  note played_note);

void tl_play_music(const cue_block *part, tl_mood mood);
void tl_play_effect(const cue_block *part, tl_sound_kind sound, uint32_t seed);
