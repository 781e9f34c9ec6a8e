/* Tests the synthesiser by Fourier sums, the sound cues, and the WAV reader on files built byte
 * by byte. */
#include "allocations.h"
#include "support.h"

#include "formats/wave.h"
#include "scenes/film/soundtrack.h"

#include <stdio.h>
#include <stdlib.h>

#define STEADY "0 0 0 0 1 0 0 1"
enum { RATE = TL_SOUND_RATE };

static tl_score score;
static float heard[3 * RATE][2];
static int heard_count;

static bool read_cues(const char *text, tl_cues *cues, tl_error *error) {
    tl_json json;
    assert_true(tl_read_json((const uint8_t *)text, strlen(text), 1000, &json, error));
    bool ok = tl_read_cues(json.root, cues, error);
    tl_json_free(&json);
    return ok;
}

static void compose(const char *list, const char *keys) {
    tl_cues cues;
    tl_camera_path path;
    tl_error error;
    if (!read_cues(list, &cues, &error) ||
        !tl_read_camera_path((const uint8_t *)keys, strlen(keys), &path, &error))
        fail_msg("%s", error.message);
    tl_score_cues(&cues, &path, 20, &score);
    tl_camera_path_free(&path);
}

static void listen(double from, double seconds) {
    heard_count = (int)lround(seconds * RATE);
    tl_play_score(&score, 1, llround(from * RATE), heard_count, &heard[0][0]);
}

static double peak(int channel) {
    double largest = 0;
    for (int i = 0; i < heard_count; i++)
        largest = max_or_nan(largest, fabsf(heard[i][channel]));
    return largest;
}

/* The amplitude at one frequency, under a Hann window. */
static double strength(double hz) {
    double real = 0;
    double imaginary = 0;
    for (int i = 0; i < heard_count; i++) {
        double sample = heard[i][0] * (1 - cos(TL_TURN * i / heard_count));
        real += sample * cos(TL_TURN * hz * i / RATE);
        imaginary += sample * sin(TL_TURN * hz * i / RATE);
    }
    return 2 * hypot(real, imaginary) / heard_count;
}

static double strongest(int lowest_hz, int highest_hz) {
    int best = lowest_hz;
    double largest = 0;
    for (int hz = lowest_hz; hz <= highest_hz; hz += 2) {
        double here = strength(hz);
        best = here > largest ? hz : best;
        largest = max_or_nan(largest, here);
    }
    return best;
}

static void wrong_cues_are_named(void **state) {
    static const char *const cases[][2] = {
        {"{}", "Expected a list of cues"},
        {"[3]", "Expected a cue"},
        {"[{\"at\": 1}]", "this cue has no sound"},
        {"[\n{\"sound\": \"alarm\"}]", "line 2: unknown sound \"alarm\". Did you mean \"siren\"?"},
        {"[{\"sound\": \"music\", \"mood\": \"chace\"}]", "Did you mean \"chase\"?"},
        {"[{\"sound\": \"music\", \"volume\": 1}]", "Did you mean \"gain\"?"},
        {"[{\"sound\": \"glass\", \"mood\": \"calm\"}]", "only music has a mood"},
        {"[{\"sound\": \"siren\", \"at\": 2, \"until\": 2}]", "\"until\" is 2. Expected a time"},
        {"[{\"sound\": \"siren\", \"gain\": 50}]", "from 0 to 4"},
        {"[{\"sound\": \"siren\", \"at\": \"2\"}]", "Expected seconds"},
    };
    tl_cues cues;
    tl_error error;
    for (int i = 0; i < TL_COUNT(cases); i++) {
        assert_false(read_cues(cases[i][0], &cues, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(cues.count, 0);
    }
    char many[200] = "[";
    for (int i = 0; i <= TL_MAX_CUES; i++)
        snprintf(many + strlen(many), 3, i < TL_MAX_CUES ? "0," : "0]");
    assert_false(read_cues(many, &cues, &error));
    assert_contains(error.message, "there are 65 sounds");
    assert_true(tl_read_cues(NULL, &cues, &error));
}

static void cues_move_to_film_time(void **state) {
    compose("[{\"sound\": \"siren\", \"at\": 1, \"until\": 2}, {\"sound\": \"thud\", \"at\": 6}]",
            "0 0 0 0 1 0 0 0.25");
    assert_int_equal(score.count, 1); /* the film ends at a world time of 5 */
    assert_near(score.cues[0].at, 4, 1e-12);
    assert_near(score.cues[0].until, 8, 1e-12);

    /* From a standstill, the scale 3s² − 2s³ with s = t / 2 has the integral 2s³ − s⁴. */
    compose("[{\"sound\": \"music\"}, {\"sound\": \"glass\", \"at\": 0.1875}]",
            "3 0 0 0 1 0 0 0\n5 0 0 0 1 0 0 1");
    assert_near(score.cues[0].at, 0, 0);
    assert_near(score.cues[1].at, 4, 1e-12);
}

/* World time reaches 2.625 at 3 s and runs back to 1 by 5 s. It turns at 0.375, and is 1 again
 * at 7 s. */
static void a_rewind_repeats_effects_and_not_music(void **state) {
    compose("[{\"sound\": \"music\", \"at\": 1.5}, {\"sound\": \"glass\", \"at\": 1.5},"
            " {\"sound\": \"beep\", \"at\": 2.6}]",
            "2 0 0 0 1 0 0 1\n4 0 0 0 1 0 0 -1\n5 0 0 0 1 0 0 -1\n7 0 0 0 1 0 0 1");
    assert_int_equal(score.count, 5);
    assert_true(isinf(score.cues[0].until));
    assert_near(score.cues[1].at, 1.5, 1e-9);
    assert_near(score.cues[1].until, 4.5, 1e-9);
    assert_near(score.cues[2].at + score.cues[2].until, 2 * 3, 1e-9);
    assert_near(score.cues[3].at, 7.5, 1e-9);
    assert_near(score.cues[4].at, 8.6, 1e-9);
}

static void glass_breaks_on_time_after_silence(void **state) {
    compose("[{\"sound\": \"glass\", \"at\": 0.617}]", "0 0 0 0 1 0 0 0.5");
    listen(-0.1, 0.1 + 1.234 - 0.002);
    assert_near(peak(0) + peak(1), 0, 0);
    listen(1.234, 0.01);
    assert_true(peak(0) > 0.25);
    listen(4, 0.5); /* shards still fall */
    assert_true(peak(0) > 0.02);
    listen(9, 1);
    assert_near(peak(0), 0, 0);
}

static void pitches_are_true(void **state) {
    compose("[{\"sound\": \"beep\"}]", STEADY);
    listen(0.01, 0.05);
    assert_near(strongest(800, 1000), 880, 2); /* A5 */
    heard_count = 1200;
    tl_play_score(&score, 2, 240, heard_count, &heard[0][0]);
    assert_near(strongest(1600, 1900), 1760, 2);

    /* D minor has D, F and A, and none of the notes a semitone above. */
    compose("[{\"sound\": \"music\"}]", "0 0 0 0 1 0 0 0.1");
    listen(1, 1);
    static const double chord[] = {73.416, 174.614, 220};
    for (int i = 0; i < TL_COUNT(chord); i++)
        assert_true(strength(chord[i]) > 0.01 && strength(chord[i] * 1.059463) < 0.001);
}

static void slow_motion_lowers_the_siren_by_an_octave_at_most(void **state) {
    compose("[{\"sound\": \"siren\"}]", STEADY);
    listen(0.8 - 0.02, 0.04);
    assert_near(strongest(500, 1000), 880, 6);
    listen(1.6 - 0.02, 0.04);
    assert_near(strongest(500, 1000), 587.3, 8);
    compose("[{\"sound\": \"siren\"}]", "0 0 0 0 1 0 0 0");
    listen(1.6 - 0.04, 0.08);
    assert_near(strongest(250, 500), 440, 4);
}

static void music_is_of_a_sensible_loudness_and_begins_and_ends_softly(void **state) {
    static const char *const moods[] = {"calm", "tense", "chase", "soar"};
    for (int i = 0; i < TL_COUNT(moods); i++) {
        char list[100];
        snprintf(list, sizeof list, "[{\"sound\": \"music\", \"mood\": \"%s\", \"until\": 2}]",
                 moods[i]);
        compose(list, STEADY);
        listen(0, 2);
        double sum = 0;
        double squares = 0;
        for (int j = 0; j < heard_count; j++) {
            sum += heard[j][0];
            squares += heard[j][0] * heard[j][0];
        }
        assert_near(10 * log10(squares / heard_count), -22, 5);
        assert_near(sum / heard_count, 0, 0.002);
        assert_true(peak(0) < 0.8 && fabsf(heard[1][0]) < 0.002);
        listen(2.99, 0.5);
        assert_true(peak(0) < 1e-4);
    }
}

#define CROWD(gain)                                                                                \
    "[{\"sound\": \"music\", \"mood\": \"chase\", \"until\": 1, \"gain\": " gain "},"              \
    " {\"sound\": \"music\", \"mood\": \"soar\", \"at\": 1}, {\"sound\": \"siren\"},"              \
    " {\"sound\": \"glass\", \"at\": 1, \"gain\": " gain "}, {\"sound\": \"thud\", \"at\": 1},"    \
    " {\"sound\": \"whoosh\", \"at\": 0.9}]"

static void a_seek_gives_the_same_samples_and_allocates_nothing(void **state) {
    compose(CROWD("1"), "0.5 0 0 0 1 0 0 1\n2 0 0 0 1 0 0 0.3");
    long allocations = allocation_count;
    listen(0, 2);
    for (int i = 0; i < 40; i++) {
        float part[300][2];
        int first = (int)uniform(0, 2 * RATE - 300);
        int count = (int)uniform(1, 300);
        tl_play_score(&score, 1, first, count, &part[0][0]);
        assert_memory_equal(part, heard[first], (size_t)count * sizeof *part);
    }
    assert_int_equal(allocation_count, allocations);
}

static void nothing_clips_and_pan_takes_sides(void **state) {
    compose(CROWD("4"), STEADY);
    listen(0.8, 0.5);
    assert_true(peak(0) > 0.9 && peak(0) < 1 && peak(1) < 1);
    compose("[{\"sound\": \"glass\", \"pan\": 1}]", STEADY);
    listen(0, 0.2);
    assert_true(peak(0) == 0 && peak(1) > 0.3);
    compose("[{\"sound\": \"siren\"}]", STEADY);
    listen(19.995, 1); /* the film's end */
    assert_true(peak(0) < 1e-4);
}

/* Builds a WAV file at 8000 Hz, with a chunk of odd length before the format chunk. */
static size_t wave_file(uint8_t *file, int coding, int channels, int bits, const void *samples,
                        size_t size) {
    static const char start[] = "RIFF\0\0\0\0WAVEnote\3\0\0\0odd\0fmt \x28\0\0\0";
    uint8_t format[40] = {0xFE, 0xFF, (uint8_t)channels,    0,
                          0x40, 0x1F, [14] = (uint8_t)bits, [24] = (uint8_t)coding};
    static const char data[] = "data\xFF\xFF\xFF\xFF";
    memcpy(file, start, sizeof start - 1);
    memcpy(file + 32, format, 40);
    memcpy(file + 72, data, sizeof data - 1);
    memcpy(file + 80, samples, size);
    return 80 + size;
}

static void waves_of_every_depth_are_read(void **state) {
    static const struct {
        int coding, bits;
        const char *samples; /* a half, and minus a quarter */
    } cases[] = {{1, 8, "\xC0\x60"},
                 {1, 16, "\0\x40\0\xE0"},
                 {1, 24, "\0\0\x40\0\0\xE0"},
                 {1, 32, "\0\0\0\x40\0\0\0\xE0"},
                 {3, 32, "\0\0\0\x3F\0\0\x80\xBE"},
                 {3, 64, "\0\0\0\0\0\0\xE0\x3F\0\0\0\0\0\0\xD0\xBF"}};
    for (int i = 0; i < 2 * TL_COUNT(cases); i++) {
        uint8_t file[100];
        tl_wave wave;
        tl_error error;
        int channels = 1 + i % 2;
        size_t size = wave_file(file, cases[i / 2].coding, channels, cases[i / 2].bits,
                                cases[i / 2].samples, (size_t)cases[i / 2].bits / 4);
        assert_true(tl_read_wave(file, size, &wave, &error));
        float pairs[6] = {0};
        tl_mix_wave(&wave, 0, 1 / 8000.0, 3, pairs);
        const double expected[2][6] = {{0.5, 0.5, -0.25, -0.25}, {0.5, -0.25}};
        for (int j = 0; j < 6; j++)
            assert_near(pairs[j], expected[channels - 1][j], 1e-6);
        for (size_t cut = 0; cut < size; cut++)
            assert_int_equal(tl_read_wave(file, cut, &wave, &error), cut >= 80);
    }
}

static void other_waves_are_refused(void **state) {
    uint8_t file[100];
    tl_wave wave;
    tl_error error;
    assert_false(tl_read_wave(file, wave_file(file, 2, 1, 4, "", 0), &wave, &error));
    assert_contains(error.message, "coding is number 2");
    assert_false(tl_read_wave(file, wave_file(file, 1, 6, 16, "", 0), &wave, &error));
    assert_contains(error.message, "6 channels");
}

static void a_new_rate_keeps_the_pitch(void **state) {
    enum { COUNT = 4410 };
    static uint8_t file[TL_WAVE_HEADER_BYTES + COUNT * TL_WAVE_PAIR_BYTES];
    for (int i = 0; i < COUNT; i++)
        heard[i][0] = heard[i][1] = (float)(0.5 * sin(TL_TURN * 5000 * i / 44100));
    tl_write_wave_header(44100, COUNT, file);
    tl_write_wave_pairs(&heard[0][0], COUNT, file + TL_WAVE_HEADER_BYTES);
    tl_wave wave;
    tl_error error;
    assert_true(tl_read_wave(file, sizeof file, &wave, &error));
    memset(heard, 0, sizeof heard);
    tl_mix_wave(&wave, 0.01, 1.0 / RATE, 1000, &heard[0][0]);
    for (int i = 0; i < 1000; i++)
        assert_near(heard[i][1], 0.5 * sin(TL_TURN * 5000 * (0.01 + (double)i / RATE)), 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_cues_are_named),
        cmocka_unit_test(cues_move_to_film_time),
        cmocka_unit_test(a_rewind_repeats_effects_and_not_music),
        cmocka_unit_test(glass_breaks_on_time_after_silence),
        cmocka_unit_test(pitches_are_true),
        cmocka_unit_test(slow_motion_lowers_the_siren_by_an_octave_at_most),
        cmocka_unit_test(music_is_of_a_sensible_loudness_and_begins_and_ends_softly),
        cmocka_unit_test(a_seek_gives_the_same_samples_and_allocates_nothing),
        cmocka_unit_test(nothing_clips_and_pan_takes_sides),
        cmocka_unit_test(waves_of_every_depth_are_read),
        cmocka_unit_test(other_waves_are_refused),
        cmocka_unit_test(a_new_rate_keeps_the_pitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
