/* Synthesises the sound effects: siren, shattering glass, thud, beep and whoosh. */
#include "sim/sound/voice.h"

/* Each instrument below starts with its release time. Each of its layers then lists a timbre,
 * frequency ratio, gain, attack time and decay time. Times are in seconds. */

/* The siren is played at 733.5 Hz, and a vibrato of ±20% sweeps it from D5 (587 Hz) up to A5
 * (880 Hz) and back. The two delayed layers are echoes from walls. */
#define WAIL .vibrato = 0.2, .vibrato_hz = 0.625
static const instrument siren = {0.3,
                                 {{HOLLOW, 1, 0.062, 0.12, WAIL},
                                  {WARM, 0.5, 0.022, 0.12, WAIL},
                                  {ROUND, 1, 0.02, 0.2, .pan = -0.8, .delay_s = 0.083, WAIL},
                                  {ROUND, 1, 0.016, 0.2, .pan = 0.8, .delay_s = 0.131, WAIL}}};

/* The crash and the thud are played as notes of 1 Hz, so each layer's frequency ratio is simply its
 * frequency in hertz. */
static const instrument crash = {3,
                                 {{NOISE, 3000, 0.42, 0.0005, 0.014, .width = 4}, /* the crack */
                                  {SINE, 62, 0.26, 0.002, 0.09, .bend = 1.6, .bend_s = 0.025},
                                  {NOISE, 900, 0.22, 0.002, 0.06, .width = 1.4},
                                  {NOISE, 3900, 0.2, 0.012, 0.2, .delay_s = 0.015, .width = 0.9},
                                  {NOISE, 7600, 0.15, 0.02, 0.33, .delay_s = 0.02, .width = 0.8},
                                  {NOISE, 5200, 0.02, 0.2, 0.9, .width = 0.9}}};

static const instrument thud = {0.8,
                                {{ROUND, 56, 0.42, 0.003, 0.1, .bend = 1.5, .bend_s = 0.03},
                                 {NOISE, 260, 0.35, 0.002, 0.04, .width = 1.6},
                                 {NOISE, 1100, 0.09, 0.001, 0.015, .width = 1.6},
                                 {NOISE, 180, 0.06, 0.03, 0.2, .width = 1.2}}};

/* The sound of one falling shard. A shard vibrates like a plate, whose overtones are not whole
 * multiples of its fundamental frequency. */
static const instrument tinkle = {0.4,
                                  {{SINE, 1, 1, 0.0005, 0.07},
                                   {SINE, 1.73, 0.6, 0.0005, 0.04},
                                   {SINE, 2.33, 0.45, 0.0005, 0.02}}};

static const instrument beep = {0.03, {{HOLLOW, 1, 0.1, 0.005}}};

static const instrument whoosh = {
    1,
    {{NOISE, 450, 0.4, 0.3, 0.35, .pan = -0.3, .width = 1.2, .bend = 1.5, .bend_s = 0.35},
     {NOISE, 1300, 0.14, 0.35, 0.3, .pan = 0.3, .width = 1.2, .bend = 1.5, .bend_s = 0.35}}};

/* Plays the falling shards as many short notes, which become rarer and fainter. */
static void play_tinkles(const cue_block *part, uint32_t seed) {
    enum { COUNT = 170 };
    const double shower_s = 4.2;
    double earliest = fmax(part->times[0] - tinkle.release_s, 0);
    for (int i = (int)(COUNT * sqrt(fmin(earliest / shower_s, 1))); i < COUNT; i++) {
        uint32_t shard = seed * COUNT + (uint32_t)i;
        double share = (i + random_fraction(shard, 0)) / COUNT;
        double start = shower_s * share * share;
        if (start > part->times[1])
            break;
        double force = 0.35 + 0.65 * random_fraction(shard, 1);
        tl_play_note(part, &tinkle, MAX_LAYERS,
                     (note){.start = start,
                            .hz = 2100 * exp2(1.9 * random_fraction(shard, 2)),
                            .gain = 0.11 * force * force * (1 - 0.6 * share),
                            .pan = 1.8 * random_fraction(shard, 3) - 0.9});
    }
}

void tl_play_effect(const cue_block *part, tl_sound_kind sound, uint32_t seed) {
    note once = {.hz = 1, .gain = 1, .seed = seed};
    switch (sound) {
    case TL_SIREN:
        tl_play_note(part, &siren, MAX_LAYERS, (note){0, INFINITY, 733.5, 1});
        break;
    case TL_SHATTER:
        tl_play_note(part, &crash, MAX_LAYERS, once);
        play_tinkles(part, seed);
        break;
    case TL_BEEP:
        tl_play_note(part, &beep, MAX_LAYERS, (note){0, 0.07, hz_of(81), 1});
        tl_play_note(part, &beep, MAX_LAYERS, (note){0.11, 0.12, hz_of(86), 1});
        break;
    default:
        tl_play_note(part, sound == TL_THUD ? &thud : &whoosh, MAX_LAYERS, once);
    }
}
