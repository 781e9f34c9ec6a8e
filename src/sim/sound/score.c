/* The mixer. It renders each cue, adds the cues together, and limits the peaks. Music follows the
 * score's time, and sound effects follow a time that runs at the score's pace. */
#include "sim/sound/voice.h"

#include <stdbool.h>
#include <string.h>

#define MUSIC_FADE_S 1.0
#define EFFECT_FADE_S 0.4
/* All sound fades in over this time from time 0, so that a cue that began earlier does not start
 * with a click. */
#define FADE_IN_S 0.005
#define FADE_OUT_S 1.2

void tl_prepare_score(tl_score *score) {
    tl_make_waves(score);
    score->effect_time[0] = 0;
    for (int i = 0; i < TL_PACE_STEPS; i++)
        score->effect_time[i + 1] =
            score->effect_time[i] +
            score->length / TL_PACE_STEPS * (score->pace[i] + score->pace[i + 1]) / 2;
}

/* Converts the score's time to the time that sound effects follow, which is the integral of the
 * pace. The pace is interpolated linearly between its samples, and is constant before the first and
 * after the last. */
static double effect_time_at(const tl_score *score, double time) {
    if (time <= 0)
        return time * score->pace[0];
    if (time >= score->length)
        return score->effect_time[TL_PACE_STEPS] +
               (time - score->length) * score->pace[TL_PACE_STEPS];
    double step_s = score->length / TL_PACE_STEPS;
    int i = (int)fmin(time / step_s, TL_PACE_STEPS - 1);
    double since = time - i * step_s;
    double slope = (score->pace[i + 1] - score->pace[i]) / step_s;
    return score->effect_time[i] + since * (score->pace[i] + slope * since / 2);
}

static void play_cue(const tl_score *score, int index, const double times[2], float *pairs) {
    const tl_cue *cue = &score->cues[index];
    bool is_music = cue->sound == TL_MUSIC;
    double fade_s = is_music ? MUSIC_FADE_S : EFFECT_FADE_S;
    if (times[1] <= cue->at || times[0] >= cue->until + fade_s)
        return;
    double origin = is_music ? cue->at : effect_time_at(score, cue->at);
    cue_block part = {.score = score, .pan = cue->pan};
    part.pairs = pairs;
    part.until = (is_music ? cue->until : effect_time_at(score, cue->until)) - origin;
    for (int i = 0; i < 2; i++) {
        double time = times[i];
        double closing = (score->length - time) / fmin(FADE_OUT_S, score->length / 8);
        part.times[i] = (is_music ? time : effect_time_at(score, time)) - origin;
        part.gains[i] = cue->gain * smoothstep(time / FADE_IN_S) * smoothstep(closing) *
                        smoothstep((cue->until + fade_s - time) / fade_s);
    }
    if (is_music)
        tl_play_music(&part, cue->mood);
    else
        tl_play_effect(&part, cue->sound, (uint32_t)index);
}

/* A soft limiter. Samples below a threshold (the knee) are unchanged, and louder samples are
 * compressed so that they never reach 1. */
static float soft_limit(float sample) {
    const float knee = 0.7F;
    const float headroom = 0.28F;
    float excess = fabsf(sample) - knee;
    return excess <= 0 ? sample : copysignf(knee + headroom * excess / (headroom + excess), sample);
}

/* Renders one block of samples. Blocks always start at multiples of BLOCK, wherever playback
 * starts, so seeking does not change any sample. */
static void play_block(const tl_score *score, double speed, int64_t first, float *pairs) {
    double times[2] = {(double)first * speed / TL_SOUND_RATE,
                       (double)(first + BLOCK) * speed / TL_SOUND_RATE};
    memset(pairs, 0, sizeof *pairs * 2 * BLOCK);
    if (times[0] < 0 || times[0] >= score->length)
        return;
    for (int i = 0; i < score->count; i++)
        play_cue(score, i, times, pairs);
    for (int i = 0; i < 2 * BLOCK; i++)
        pairs[i] = soft_limit(pairs[i]);
}

void tl_play_score(const tl_score *score, double speed, int64_t first, int count, float *pairs) {
    float block[BLOCK][2];
    while (count > 0) {
        int skipped = (int)((first % BLOCK + BLOCK) % BLOCK);
        int taken = count < BLOCK - skipped ? count : BLOCK - skipped;
        play_block(score, speed, first - skipped, &block[0][0]);
        memcpy(pairs, block + skipped, (size_t)taken * sizeof *block);
        pairs += (size_t)2 * (size_t)taken;
        first += taken;
        count -= taken;
    }
}
