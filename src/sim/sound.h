/* A synthesiser: music and effects, in stereo.
 *
 * Like a frame, a sample is a pure function of its time. There is no filter or delay line to carry
 * state, so playing may start anywhere and gives the very samples that playing through would. */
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
    tl_mood mood;     /* of music */
    double at, until; /* it dies away after `until`, which may be infinite */
    double gain;
    double pan; /* from −1, left, to 1 */
} tl_cue;

typedef struct {
    double length; /* all fades out towards this time */
    int count;
    tl_cue cues[TL_MAX_SOUNDS];
    /* How fast effects run, like a tape, at even steps from 0 to `length`. Music keeps its tempo.
     */
    double pace[TL_PACE_STEPS + 1];

    /* tl_prepare_score works these out. */
    double tape[TL_PACE_STEPS + 1]; /* the integral of the pace */
    float waves[TL_WAVE_SHAPES][TL_WAVE_POINTS + 1];
} tl_score;

void tl_prepare_score(tl_score *score);

/* Writes `count` pairs of left and right, each within ±1, and allocates nothing. Pair number n is
 * at the time n × speed / TL_SOUND_RATE, for a positive speed. */
void tl_play_score(const tl_score *score, double speed, int64_t first, int count, float *pairs);
