/* Renders notes by wavetable synthesis, with band-limited noise, envelopes, vibrato and panning. */
#include "sim/sound/voice.h"

#include "base/phasor.h"

#define INAUDIBLE 2e-5 /* less than one step of a 16-bit sample */

enum { POINT_BITS = 10, FRACTION_BITS = 32 - POINT_BITS };
_Static_assert(1 << POINT_BITS == TL_WAVE_POINTS && (int)NOISE == TL_WAVE_SHAPES, "as in sound.h");

/* Each waveform is a sum of harmonics. Harmonic n has the amplitude 1/n, as in a sawtooth wave,
 * reduced by a low-pass filter with the given `cutoff`. `highest` is the last harmonic, and a
 * `stride` of 2 keeps only the odd harmonics. */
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

/* An oscillator's state during one block. The phase is a 32-bit fraction of a cycle, so it wraps
 * around on overflow. */
typedef struct {
    uint32_t phase, phase_step;
    float left, left_step, right, right_step;
} oscillator;

static uint32_t phase_of(double cycles) {
    return (uint32_t)(uint64_t)((cycles - floor(cycles)) * 0x1p32);
}

static inline float next_point(const float *wave, oscillator *now) {
    const float *point = wave + (now->phase >> FRACTION_BITS);
    float share = (float)(int32_t)(now->phase % (1U << FRACTION_BITS)) / (1U << FRACTION_BITS);
    now->phase += now->phase_step;
    return point[0] + share * (point[1] - point[0]);
}

static inline void add_pair(float *pair, oscillator *now, float left, float right) {
    pair[0] += left * now->left;
    pair[1] += right * now->right;
    now->left += now->left_step;
    now->right += now->right_step;
}

static void add_wave(float *pairs, const float *wave, oscillator now) {
    for (int i = 0; i < BLOCK; i++, pairs += 2) {
        float value = next_point(wave, &now);
        add_pair(pairs, &now, value, value);
    }
}

typedef struct {
    float left, right;
} stereo;

static stereo random_pair(uint32_t index) {
    uint32_t bits = hash32(index);
    return (stereo){(float)(int32_t)(bits >> 16) * 0x1p-15F - 1,
                    (float)(int32_t)(bits & 0xFFFF) * 0x1p-15F - 1};
}

/* Adds band-limited noise. Linear interpolation between random values gives noise of low
 * frequencies. Multiplying this noise by a sine wave shifts it to a band around the sine's
 * frequency. */
static void add_noise(float *pairs, const float *sine, oscillator now, double from, double to,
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
    return smoothstep(age / sound->attack_s) * smoothstep((end - age) / release_s) *
           (sound->decay_s > 0 ? exp(-age / sound->decay_s) : 1);
}

/* Returns the phase in cycles, which is the integral of the layer's frequency. */
static double cycles_at(const layer *sound, double hz, double age) {
    double seconds = age;
    if (sound->bend != 0)
        seconds += sound->bend * sound->bend_s * (1 - exp(-fmax(age, 0) / sound->bend_s));
    if (sound->vibrato != 0)
        seconds -=
            sound->vibrato * sin(TL_TURN * sound->vibrato_hz * age) / (TL_TURN * sound->vibrato_hz);
    return hz * sound->ratio * seconds;
}

/* Sets up an oscillator for one block, with constant-power panning. */
static oscillator make_oscillator(const double cycles[2], const double gains[2], double pan) {
    double left = sqrt(1 - tl_clamp(pan, -1, 1));
    double right = sqrt(1 + tl_clamp(pan, -1, 1));
    double gain_step = (gains[1] - gains[0]) / BLOCK;
    return (oscillator){phase_of(cycles[0]),       phase_of((cycles[1] - cycles[0]) / BLOCK),
                        (float)(left * gains[0]),  (float)(left * gain_step),
                        (float)(right * gains[0]), (float)(right * gain_step)};
}

static void play_layer(const cue_block *part, const layer *sound, double release_s,
                       note played_note) {
    double ages[2];
    double gains[2];
    for (int i = 0; i < 2; i++) {
        ages[i] = part->times[i] - played_note.start - sound->delay_s;
        gains[i] =
            part->gains[i] * played_note.gain * sound->gain *
            envelope(sound, ages[i], played_note.length + release_s - sound->delay_s, release_s);
    }
    if (fabs(gains[0]) < INAUDIBLE && fabs(gains[1]) < INAUDIBLE)
        return;
    double cycles[2] = {cycles_at(sound, played_note.hz, ages[0]),
                        cycles_at(sound, played_note.hz, ages[1])};
    /* Harmonics above half the sample rate would alias, so switch to a waveform with fewer
     * of them. */
    double max_harmonic = 0.5 * BLOCK / (cycles[1] - cycles[0]);
    int shape = sound->timbre == NOISE ? SINE : (int)sound->timbre;
    while (shape >= 0 && spectra[shape].highest > max_harmonic)
        shape--;
    if (shape < 0)
        return;
    /* The note's and the layer's pan are added to the cue's pan. They have less effect when the cue
     * is already panned far to one side. */
    double pan = part->pan + (1 - fabs(part->pan)) * tl_clamp(played_note.pan + sound->pan, -1, 1);
    oscillator start = make_oscillator(cycles, gains, pan);
    if (sound->timbre == NOISE)
        add_noise(part->pairs, part->score->waves[SINE], start, cycles[0] * sound->width,
                  cycles[1] * sound->width, hash32(played_note.seed));
    else
        add_wave(part->pairs, part->score->waves[shape], start);
}

void tl_play_note(const cue_block *part, const instrument *source, int layer_count,
                  note played_note) {
    if (part->times[1] <= played_note.start || played_note.start >= part->until ||
        part->times[0] >= played_note.start + played_note.length + source->release_s)
        return;
    played_note.seed *= MAX_LAYERS;
    for (int i = 0; i < layer_count && source->layers[i].gain > 0; i++, played_note.seed++)
        play_layer(part, &source->layers[i], source->release_s, played_note);
}
