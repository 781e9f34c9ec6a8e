/* Notes. An instrument is a few layers, each a wave or a band of noise under an envelope. */
#pragma once

#include "sim/sound.h"

#include <math.h>

/* Pitch and loudness are worked out at the ends of a block, and run straight between them. */
enum { BLOCK = 64, MAX_LAYERS = 7 };

/* The waves go from dull to bright. */
typedef enum { SINE, ROUND, HOLLOW, WARM, BRIGHT, NOISE } timbre;

typedef struct {
    timbre timbre;
    double ratio; /* its frequency, over the note's */
    double gain;
    double attack_s, decay_s; /* with no decay it holds */
    double pan, delay_s;
    /* Of noise: its band, over its frequency. Left and right differ, so a very narrow band sounds
     * like the echo that a hall gives to a tone. */
    double width;
    double bend, bend_s;    /* it starts higher by this share, and settles in that time */
    double waver, waver_hz; /* it swings by this share, from the bottom */
} layer;

typedef struct {
    double release_s; /* from a note's end to silence */
    layer layers[MAX_LAYERS];
} instrument;

typedef struct {
    double start, length, hz, gain, pan;
    uint32_t seed;
} note;

/* One cue's part in a block. Times are seconds from the cue, by its own clock. */
typedef struct {
    const tl_score *score;
    double times[2]; /* at the block's start and end */
    double gains[2]; /* likewise */
    double until, pan;
    float *pairs; /* notes add to these */
} passage;

/* 0 up to 0 and 1 from 1, with no corner. */
static inline double ease(double x) {
    return x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x);
}

static inline double hz_of(int midi_key) {
    return 440 * exp2((midi_key - 69) / 12.0);
}

/* Every bit of the result depends on every bit given: Wellons's "lowbias32". */
static inline uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/* From 0 up to 1, and the same for the same seed and purpose. */
static inline double chance(uint32_t seed, uint32_t purpose) {
    return scramble(scramble(seed) + purpose) * 0x1p-32;
}

void tl_make_waves(tl_score *score);

/* The first `layer_count` layers, or as many as there are. */
void tl_play_note(const passage *part, const instrument *played, int layer_count, note struck);

void tl_play_music(const passage *part, tl_mood mood);
void tl_play_effect(const passage *part, tl_sound_kind sound, uint32_t seed);
