/* A stereo synthesiser for music and sound effects.
 *
 * Each sample is a pure function of its time, just as each frame is. No filter or delay line
 * carries state, so playback can start anywhere and gives exactly the samples of continuous
 * playback. */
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
    tl_mood mood;     /* only for music */
    double at, until; /* the sound fades out after `until`, which may be infinite */
    double gain;
    double pan; /* from −1 (left) to 1 (right) */
} tl_cue;

typedef struct {
    double length; /* all sound fades out towards this time */
    int count;
    tl_cue cues[TL_MAX_SOUNDS];
    /* The playback speed of effects, sampled at even steps from 0 to `length`. As on a tape, it
     * changes their pitch too. Music keeps its tempo. */
    double pace[TL_PACE_STEPS + 1];

    /* tl_prepare_score() computes the remaining fields. */
    double effect_time[TL_PACE_STEPS + 1]; /* the integral of `pace` */
    float waves[TL_WAVE_SHAPES][TL_WAVE_POINTS + 1];
} tl_score;

void tl_prepare_score(tl_score *score);

/* Writes `count` stereo pairs, with each sample within ±1, without allocating. Pair number n is at
 * the time n × speed / TL_SOUND_RATE. The speed must be positive. */
void tl_play_score(const tl_score *score, double speed, int64_t first, int count, float *pairs);
