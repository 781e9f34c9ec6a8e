/* Mixes a film's sound cues with its audio file, and writes the result as WAV. */
#include "host/native/sequence.h"

#include "formats/wave.h"
#include "scenes/film/soundtrack.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number of stereo samples in a block. The film's time is looked up once for each block.
 * Blocks are short, so that the jump in time when a film loops is followed closely. */
enum { BLOCK_SAMPLES = 256 };

static void write_samples(const tl_view *view, const tl_score *score, const tl_wave *audio,
                          uint32_t total, FILE *file) {
    const double step_s = view->pace / TL_SOUND_RATE;
    int64_t place = INT64_MIN / 2;
    for (uint32_t done = 0; done < total && !ferror(file);
         done += BLOCK_SAMPLES, place += BLOCK_SAMPLES) {
        int count = total - done < BLOCK_SAMPLES ? (int)(total - done) : BLOCK_SAMPLES;
        float pairs[2 * BLOCK_SAMPLES] = {0};
        double time = tl_view_shown_time(view, (double)done / TL_SOUND_RATE);
        if (time < score->length) {
            if (fabs(time / step_s - (double)place) > 1)
                place = llround(time / step_s);
            tl_play_score(score, view->pace, place, count, pairs);
            tl_mix_wave(audio, (double)place * step_s, step_s, count, pairs);
        }
        uint8_t bytes[BLOCK_SAMPLES * TL_WAVE_PAIR_BYTES];
        tl_write_wave_pairs(pairs, count, bytes);
        fwrite(bytes, TL_WAVE_PAIR_BYTES, (size_t)count, file);
    }
}

static bool save(const tl_view *view, const tl_score *score, const tl_wave *audio, double seconds,
                 const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    uint32_t total = (uint32_t)llround(seconds * TL_SOUND_RATE);
    uint8_t header[TL_WAVE_HEADER_BYTES];
    tl_write_wave_header(TL_SOUND_RATE, total, header);
    fwrite(header, sizeof header, 1, file);
    write_samples(view, score, audio, total, file);
    bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

bool record(const tl_view *view, double seconds, const char *path, recording *made,
            tl_error *error) {
    tl_soundtrack track;
    *made = (recording){tl_find_soundtrack(view->scene, &view->params, &track), NULL};
    if (made->exists && !tl_is_audible_speed(view->pace)) {
        fputs("tellurion: at this speed the film is silent, so no sound is written.\n", stderr);
        made->exists = false;
    }
    if (!made->exists)
        return true;
    tl_wave audio = {0};
    if (track.audio.bytes && !tl_read_wave(track.audio.bytes, track.audio.size, &audio, error)) {
        fprintf(stderr, "tellurion: audio: %s: %s The WAV lacks it; the ffmpeg line adds it.\n",
                tl_quote(track.audio.name).text, error->message);
        made->left_out = track.audio.name;
    }
    tl_score *score = malloc(sizeof *score);
    if (!score)
        return tl_fail(error, "out of memory.");
    tl_score_cues(track.cues, track.path, track.length, score);
    bool ok = save(view, score, &audio, seconds, path) ||
              tl_fail(error, "out: cannot write %s: %s.", tl_quote(path).text, strerror(errno));
    free(score);
    return ok;
}
