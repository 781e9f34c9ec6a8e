/* Synthesises four pieces of music in D minor. Each is a loop of four chords, with a few parts
 * played over it. */
#include "sim/sound/voice.h"

#include <string.h>

/* Each instrument starts with its release time. Each of its layers then lists a timbre, frequency
 * ratio, gain, attack time and decay time. Times are in seconds. Slightly detuned layers sound like
 * several players (a chorus effect). A bright layer that decays quickly sounds like a pluck. */
static const instrument pad = {1.3,
                               {{WARM, 1, 1, 0.7},
                                {WARM, 1.0041, 0.6, 0.9, .pan = 0.8},
                                {WARM, 0.9966, 0.6, 0.8, .pan = -0.8}}};
static const instrument strings = {1.1,
                                   {{WARM, 1, 1, 0.35},
                                    {BRIGHT, 1.0047, 0.55, 0.6, .pan = 0.8},
                                    {BRIGHT, 0.9961, 0.55, 0.5, .pan = -0.8},
                                    {ROUND, 2.002, 0.35, 1.2}}};
static const instrument brass = {0.22,
                                 {{WARM, 1, 1, 0.015, 0.7},
                                  {BRIGHT, 1.004, 0.8, 0.025, 0.22, .pan = 0.7},
                                  {BRIGHT, 0.996, 0.8, 0.025, 0.22, .pan = -0.7}}};
static const instrument lead = {0.5,
                                {{ROUND, 1, 1, 0.07, 4, .vibrato = 0.004, .vibrato_hz = 5.2},
                                 {WARM, 0.5, 0.5, 0.12, 4, .vibrato = 0.003, .vibrato_hz = 4.7},
                                 {NOISE, 1.002, 0.4, 0.4, .width = 0.012}}};
static const instrument bell = {1.8,
                                {{SINE, 1, 1, 0.004, 0.55},
                                 {SINE, 2, 0.3, 0.003, 0.25},
                                 {SINE, 4, 0.14, 0.002, 0.08},
                                 {NOISE, 1.001, 0.45, 0.15, 1, .width = 0.01}}};
static const instrument pluck = {0.3, {{ROUND, 1, 1, 0.003, 0.13}, {BRIGHT, 1, 0.8, 0.002, 0.05}}};
static const instrument low = {0.3, {{WARM, 1, 0.5, 0.15}, {SINE, 1, 0.6, 0.15}}};
static const instrument bass = {0.03, {{WARM, 1, 1, 0.004, 0.25}, {BRIGHT, 1, 0.9, 0.003, 0.06}}};

/* Drums are played as notes of 1 Hz, so each layer's frequency ratio is simply its frequency in
 * hertz. */
static const instrument kick = {0.35,
                                {{SINE, 52, 1, 0.002, 0.11, .bend = 2.6, .bend_s = 0.022},
                                 {NOISE, 1800, 0.2, 0.001, 0.006, .width = 1.5}}};
static const instrument snare = {0.7,
                                 {{NOISE, 3200, 1, 0.001, 0.055, .width = 1.7},
                                  {SINE, 185, 0.7, 0.001, 0.045, .bend = 0.5, .bend_s = 0.015},
                                  {NOISE, 2000, 0.13, 0.03, 0.22, .width = 1.4}}};
static const instrument hat = {0.15, {{NOISE, 9500, 1, 0.001, 0.022, .width = 0.6}}};
static const instrument cymbal = {
    3, {{NOISE, 8200, 1, 0.003, 0.7, .width = 0.8}, {NOISE, 4300, 0.6, 0.003, 0.4, .width = 0.6}}};
static const instrument big_drum = {1.6,
                                    {{ROUND, 58, 1, 0.004, 0.2, .bend = 0.9, .bend_s = 0.04},
                                     {NOISE, 190, 0.6, 0.003, 0.06, .width = 1.3},
                                     {NOISE, 110, 0.2, 0.05, 0.5, .width = 0.9}}};

/* One instrument's part. Its pattern repeats, and has one character for each step:
 *
 *     0      the root of the current chord
 *     9      the root, one octave higher
 *     1-4    one of the chord's four notes
 *     5-8    one of the chord's four notes, one octave higher
 *     *      all four notes of the chord
 *     A-G    a note of the D minor scale, in the octave that starts at middle C
 *     a-g    the same note, one octave higher
 *     x, o   a hard and a soft drum hit
 *     -      the previous note continues
 *     .      a rest */
typedef struct {
    const instrument *source;
    const char *pattern;
    int steps_in_bar;
    double gain, pan;
    int octave;
    double echo; /* the gain of each echo; the echoes alternate between left and right */
} line;

enum { CHORDS = 4, CHORD_NOTES = 4, MAX_LINES = 8, LONGEST_NOTE = 8 /* steps */, ECHOES = 2 };

typedef struct {
    double bar_s;
    /* Each bar has one chord. A chord is given as MIDI note numbers: first its root and then its
     * four notes. */
    int chords[CHORDS][1 + CHORD_NOTES];
    line lines[MAX_LINES];
} piece;

static const piece pieces[] = {
    [TL_CALM] =
        {2.6, /* Dm9, B♭maj7, Fadd9, C */
         {{38, 53, 57, 60, 64}, {34, 53, 57, 62, 65}, {41, 53, 57, 60, 67}, {36, 55, 60, 62, 64}},
         {{&pad, "*", 1, 0.018},
          {&low, "0", 1, 0.042},
          {&bell, "6.78..7.5.68..7.", 8, 0.062, .echo = 0.35}}},
    [TL_TENSE] =
        {2, /* Dm, E♭/D, Dm, D diminished */
         {{38, 50, 57, 62, 65}, {38, 51, 58, 63, 67}, {38, 53, 57, 62, 69}, {38, 53, 59, 62, 68}},
         {{&strings, "*", 1, 0.017},
          {&bass, "0.0.0.0.0.0.0.09", 16, 0.085},
          {&big_drum, "xo......", 8, 0.17},
          {&hat, "xoooxooo", 8, 0.05, 0.3},
          {&bell, "....8...", 8, 0.035, -0.3, .echo = 0.45}}},
    [TL_CHASE] =
        {1.6, /* Dm, B♭, Gm, A */
         {{38, 57, 62, 65, 69}, {34, 58, 62, 65, 70}, {43, 58, 62, 67, 70}, {33, 57, 61, 64, 69}},
         {{&kick, "x...x...x...x..ox...x...x..ox.x.", 16, 0.25},
          {&snare, "....x.......x.......x.......x.ox", 16, 0.19},
          {&hat, "o.xoo.xoo.xoo.xo", 16, 0.075, 0.3},
          {&cymbal, "x...", 1, 0.07, -0.3},
          {&bass, "0.090.090.090909", 16, 0.1},
          {&brass, "*-.*-.*-....*-..", 16, 0.025},
          {&pluck, "6467646764678765", 16, 0.05, -0.2, .echo = 0.35}}},
    [TL_SOAR] =
        {2.5, /* B♭, F, C, Dm */
         {{34, 53, 58, 62, 65}, {41, 53, 57, 60, 65}, {36, 55, 60, 64, 67}, {38, 57, 62, 65, 69}},
         {{&strings, "*", 1, 0.023},
          {&low, "0", 1, 0.06},
          {&lead, "d---f-g-a-----gfg---e-c-d-----A-d-f-b-a-a---f-a-g-----fed-------", 8, 0.064,
           .echo = 0.25},
          {&bell, "56787678", 8, 0.022, 0.4, 1},
          {&big_drum, "x......o........", 8, 0.18},
          {&cymbal, "x...", 1, 0.035, -0.3}}},
};

static double pitch_of(char symbol, const int *chord, int octave) {
    /* The MIDI note numbers of A, B♭, C, D, E, F and G. */
    static const int scale[] = {69, 70, 60, 62, 64, 65, 67};
    if (symbol == 'x' || symbol == 'o')
        return 1;
    int key = symbol >= 'a'   ? scale[symbol - 'a'] + 12
              : symbol >= 'A' ? scale[symbol - 'A']
              : symbol == '9' ? chord[0] + 12
              : symbol >= '5' ? chord[symbol - '4'] + 12
                              : chord[symbol - '0'];
    return hz_of(key + 12 * octave);
}

static double echo_s(const piece *music) {
    return music->bar_s * 3 / 16;
}

static void play_with_echoes(const cue_block *part, const piece *music, const line *voice,
                             note played_note) {
    tl_play_note(part, voice->source, MAX_LAYERS, played_note);
    for (int i = 0; i < ECHOES && voice->echo > 0; i++) {
        played_note.start += echo_s(music);
        played_note.gain *= voice->echo;
        played_note.pan = i % 2 ? -0.8 : 0.8;
        tl_play_note(part, voice->source, 1, played_note);
    }
}

static void play_line(const cue_block *part, const piece *music, const line *voice, uint32_t seed) {
    double step_s = music->bar_s / voice->steps_in_bar;
    double tail_s = voice->source->release_s + (voice->echo > 0 ? ECHOES * echo_s(music) : 0);
    int64_t period = (int64_t)strlen(voice->pattern);
    int64_t first = (int64_t)fmax((part->times[0] - tail_s) / step_s - LONGEST_NOTE, 0);
    for (int64_t step = first; (double)step * step_s < part->times[1]; step++) {
        const char *symbol = voice->pattern + step % period;
        if (*symbol == '.' || *symbol == '-')
            continue;
        note played_note = {.start = (double)step * step_s, .length = step_s, .pan = voice->pan};
        for (const char *hold = symbol + 1; *hold == '-'; hold++)
            played_note.length += step_s;
        if (played_note.start + played_note.length + tail_s < part->times[0])
            continue;
        played_note.seed = seed + MAX_LINES * (uint32_t)step;
        /* Vary the loudness slightly, as a human player does. */
        played_note.gain = voice->gain * (*symbol == 'o' ? 0.5 : 1) *
                           (0.9 + 0.2 * random_fraction(played_note.seed, 0));
        /* The samples of a short, low note do not average to zero (a DC offset). Half the notes are
         * inverted at random, so that their offsets cancel. */
        played_note.gain *= random_fraction(played_note.seed, 1) < 0.5 ? -1 : 1;
        const int *chord = music->chords[step / voice->steps_in_bar % CHORDS];
        for (const char *one = *symbol == '*' ? "1234" : (char[]){*symbol, '\0'}; *one; one++) {
            played_note.hz = pitch_of(*one, chord, voice->octave);
            play_with_echoes(part, music, voice, played_note);
        }
    }
}

void tl_play_music(const cue_block *part, tl_mood mood) {
    const piece *music = &pieces[mood];
    for (int i = 0; i < MAX_LINES && music->lines[i].source; i++)
        play_line(part, music, &music->lines[i], (uint32_t)i);
}
