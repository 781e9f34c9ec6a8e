/* A stereo synthesiser for music and sound effects.
 *
 * Each audio sample depends only on its time, just as each video frame does. There are no filters
 * or delay lines that remember earlier samples. Playback can therefore start at any time, and gives
 * exactly the same samples as playing from the beginning. */
#pragma once

#include <stdint.h>

enum {
    TL_SOUND_RATE = 48000,
    TL_MAX_SOUNDS = 256,
    TL_PACE_STEPS = 1024,
    TL_WAVE_SHAPES = 5,
    TL_WAVE_POINTS = 1024
};

typedef enum { TL_MUSIC, TL_SIREN, TL_SHATTER, TL_THUD, TL_BEEP, TL_WHOOSH } tl_sound_kind;
typedef enum { TL_CALM, TL_TENSE, TL_CHASE, TL_SOAR } tl_mood;

typedef struct {
    tl_sound_kind sound;
    tl_mood mood; /* used only if `sound` is TL_MUSIC */
    /* The start and end times. The sound fades out after `until`, which may be infinite. */
    double at, until;
    double gain;
    double pan; /* from −1 (left) to 1 (right) */
} tl_cue;

typedef struct {
    double length; /* The duration in seconds. All sound fades out just before the end. */
    int count;
    tl_cue cues[TL_MAX_SOUNDS];
    /* The playback speed of sound effects, sampled at even steps from time 0 to `length`. Changing
     * the speed also changes the pitch, as it does on a tape. Music is not affected. */
    double pace[TL_PACE_STEPS + 1];

    /* tl_prepare_score() computes the remaining fields. */
    double effect_time[TL_PACE_STEPS + 1]; /* the integral of `pace` */
    float waves[TL_WAVE_SHAPES][TL_WAVE_POINTS + 1];
} tl_score;

void tl_prepare_score(tl_score *score);

/* Writes `count` pairs of left and right samples, starting with pair number `first`. Pair number n
 * is at the time n × speed / TL_SOUND_RATE, and the speed must be positive. Each sample is within
 * ±1. The function does not allocate. */
void tl_play_score(const tl_score *score, double speed, int64_t first, int count, float *pairs);
