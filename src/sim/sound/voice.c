#include "sim/sound/voice.h"

#include "base/phasor.h"

#define INAUDIBLE 2e-5 /* less than a 16-bit sample's step */

enum { POINT_BITS = 10, FRACTION_BITS = 32 - POINT_BITS };
_Static_assert(1 << POINT_BITS == TL_WAVE_POINTS && (int)NOISE == TL_WAVE_SHAPES, "as in sound.h");

/* A saw's harmonics, which fall as 1/n, through a low-pass filter. */
static const struct {
    int highest, stride;
    double cutoff;
} spectra[TL_WAVE_SHAPES] = {
    [SINE] = {1, 1, 1},  [ROUND] = {5, 1, 1.6},  [HOLLOW] = {9, 2, 4},
    [WARM] = {16, 1, 4}, [BRIGHT] = {32, 1, 12},
};

void tl_make_waves(tl_score *score) {
    for (int shape = 0; shape < TL_WAVE_SHAPES; shape++) {
        float *wave = score->waves[shape];
        for (int i = 0; i <= TL_WAVE_POINTS; i++)
            wave[i] = 0;
        for (int n = 1; n <= spectra[shape].highest; n += spectra[shape].stride) {
            double strength = exp((1 - n) / spectra[shape].cutoff) / n;
            for (int i = 0; i <= TL_WAVE_POINTS; i++)
                wave[i] += (float)(strength * phasor_of(TL_TURN * n * i / TL_WAVE_POINTS).sin);
        }
    }
}

/* A layer through one block. A phase is a share of a cycle, in 32 bits that wrap by themselves. */
typedef struct {
    uint32_t phase, phase_step;
    float left, left_step, right, right_step;
} ramp;

static uint32_t phase_of(double cycles) {
    return (uint32_t)(uint64_t)((cycles - floor(cycles)) * 0x1p32);
}

static inline float next_point(const float *wave, ramp *now) {
    const float *point = wave + (now->phase >> FRACTION_BITS);
    float share = (float)(int32_t)(now->phase % (1U << FRACTION_BITS)) / (1U << FRACTION_BITS);
    now->phase += now->phase_step;
    return point[0] + share * (point[1] - point[0]);
}

static inline void add_pair(float *pair, ramp *now, float left, float right) {
    pair[0] += left * now->left;
    pair[1] += right * now->right;
    now->left += now->left_step;
    now->right += now->right_step;
}

static void add_wave(float *pairs, const float *wave, ramp now) {
    for (int i = 0; i < BLOCK; i++, pairs += 2) {
        float value = next_point(wave, &now);
        add_pair(pairs, &now, value, value);
    }
}

typedef struct {
    float left, right;
} stereo;

static stereo random_pair(uint32_t index) {
    uint32_t bits = scramble(index);
    return (stereo){(float)(int32_t)(bits >> 16) * 0x1p-15F - 1,
                    (float)(int32_t)(bits & 0xFFFF) * 0x1p-15F - 1};
}

/* Straight lines between random values are low noise, and a sine carries that up to its pitch. */
static void add_noise(float *pairs, const float *sine, ramp now, double from, double to,
                      uint32_t seed) {
    uint32_t index = seed + phase_of(floor(from) * 0x1p-32);
    float share = (float)(from - floor(from));
    float step = (float)fmin((to - from) / BLOCK, 1);
    stereo a = random_pair(index);
    stereo b = random_pair(++index);
    for (int i = 0; i < BLOCK; i++, pairs += 2) {
        float carrier = next_point(sine, &now);
        add_pair(pairs, &now, carrier * (a.left + share * (b.left - a.left)),
                 carrier * (a.right + share * (b.right - a.right)));
        share += step;
        if (share >= 1) {
            share -= 1;
            a = b;
            b = random_pair(++index);
        }
    }
}

static double envelope(const layer *sound, double age, double end, double release_s) {
    if (age <= 0 || age >= end)
        return 0;
    return ease(age / sound->attack_s) * ease((end - age) / release_s) *
           (sound->decay_s > 0 ? exp(-age / sound->decay_s) : 1);
}

/* The integral of its frequency. */
static double cycles_at(const layer *sound, double hz, double age) {
    double seconds = age;
    if (sound->bend != 0)
        seconds += sound->bend * sound->bend_s * (1 - exp(-fmax(age, 0) / sound->bend_s));
    if (sound->waver != 0)
        seconds -=
            sound->waver * sin(TL_TURN * sound->waver_hz * age) / (TL_TURN * sound->waver_hz);
    return hz * sound->ratio * seconds;
}

/* The power is the same wherever it is panned. */
static ramp ramp_of(const double cycles[2], const double gains[2], double pan) {
    double left = sqrt(1 - tl_clamp(pan, -1, 1));
    double right = sqrt(1 + tl_clamp(pan, -1, 1));
    double gain_step = (gains[1] - gains[0]) / BLOCK;
    return (ramp){phase_of(cycles[0]),       phase_of((cycles[1] - cycles[0]) / BLOCK),
                  (float)(left * gains[0]),  (float)(left * gain_step),
                  (float)(right * gains[0]), (float)(right * gain_step)};
}

static void play_layer(const passage *part, const layer *sound, double release_s, note struck) {
    double ages[2];
    double gains[2];
    for (int i = 0; i < 2; i++) {
        ages[i] = part->times[i] - struck.start - sound->delay_s;
        gains[i] = part->gains[i] * struck.gain * sound->gain *
                   envelope(sound, ages[i], struck.length + release_s - sound->delay_s, release_s);
    }
    if (fabs(gains[0]) < INAUDIBLE && fabs(gains[1]) < INAUDIBLE)
        return;
    double cycles[2] = {cycles_at(sound, struck.hz, ages[0]), cycles_at(sound, struck.hz, ages[1])};
    /* Harmonics above half the sample rate would fold back as false notes. */
    double capacity = 0.5 * BLOCK / (cycles[1] - cycles[0]);
    int shape = sound->timbre == NOISE ? SINE : (int)sound->timbre;
    while (shape >= 0 && spectra[shape].highest > capacity)
        shape--;
    if (shape < 0)
        return;
    /* Where pan leaves no room for a layer's own, it gives that up. */
    double pan = part->pan + (1 - fabs(part->pan)) * tl_clamp(struck.pan + sound->pan, -1, 1);
    ramp start = ramp_of(cycles, gains, pan);
    if (sound->timbre == NOISE)
        add_noise(part->pairs, part->score->waves[SINE], start, cycles[0] * sound->width,
                  cycles[1] * sound->width, scramble(struck.seed));
    else
        add_wave(part->pairs, part->score->waves[shape], start);
}

void tl_play_note(const passage *part, const instrument *played, int layer_count, note struck) {
    if (part->times[1] <= struck.start || struck.start >= part->until ||
        part->times[0] >= struck.start + struck.length + played->release_s)
        return;
    struck.seed *= MAX_LAYERS;
    for (int i = 0; i < layer_count && played->layers[i].gain > 0; i++, struck.seed++)
        play_layer(part, &played->layers[i], played->release_s, struck);
}
