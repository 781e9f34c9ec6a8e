/* The wasm exports for a film's sound, which web/scenes/film/sound-player.js plays. */
#include "host/web/exports.h"

#include "scenes/film/soundtrack.h"
#include "view/view.h"

#include <math.h>
#include <stdlib.h>

enum { CHUNK = 4800 };
_Static_assert(TL_SOUND_RATE == 48000, "as web/scenes/film/sound-player.js has it");

/* Computes an FNV-1a hash of every `stride`th byte. The result is never 0. */
static uint32_t hash(uint32_t sum, const void *bytes, size_t size, size_t stride) {
    for (size_t i = 0; i < size; i += stride)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    return sum ? sum : 1;
}

static uint32_t edition_of(tl_bundled_file audio) {
    return audio.bytes ? hash((uint32_t)audio.size, audio.bytes, audio.size, audio.size / 4096 | 1)
                       : 0;
}

/* Returns a hash of the film's sound, called its edition, from which the player can tell that the
 * sound has changed. Moving only the camera does not change it. For speed, it covers only a sample
 * of a long audio file's bytes. It is 0 if the film has no soundtrack. */
TL_EXPORT uint32_t tl_web_sound_edition(const tl_view *view) {
    tl_soundtrack track;
    if (!tl_find_soundtrack(view->scene, &view->params, &track))
        return 0;
    size_t column_size = (size_t)track.path->count * sizeof(double);
    uint32_t sum = hash(edition_of(track.audio), &track.length, sizeof track.length, 1);
    sum = hash(sum, track.cues->cues, (size_t)track.cues->count * sizeof(tl_cue), 1);
    sum = hash(sum, track.path->columns[TL_PATH_TIME], column_size, 1);
    return hash(sum, track.path->columns[TL_PATH_TIME_SCALE], column_size, 1);
}

TL_EXPORT bool tl_web_sound_has_speed(double speed) {
    return tl_is_audible_speed(speed);
}

/* Returns the time at which the film ends or repeats, or 0 if the film has no soundtrack. */
TL_EXPORT double tl_web_sound_end(const tl_view *view) {
    tl_soundtrack track;
    if (!tl_find_soundtrack(view->scene, &view->params, &track))
        return 0;
    double period = tl_view_replay_s(view);
    return period > 0 ? fmin(period, track.length) : track.length;
}

/* Returns the score, which lists when each cue sounds. The caller frees it. Returns NULL if the
 * film has no soundtrack, or if out of memory. */
TL_EXPORT tl_score *tl_web_sound_score(const tl_view *view) {
    tl_soundtrack track;
    bool has_sound = tl_find_soundtrack(view->scene, &view->params, &track);
    tl_score *score = has_sound ? malloc(sizeof *score) : NULL;
    if (score)
        tl_score_cues(track.cues, track.path, track.length, score);
    return score;
}

/* Returns the hash, name, address and size of the film's audio file. The hash is 0 if the film
 * has no audio file. */
TL_EXPORT const uintptr_t *tl_web_sound_file(const tl_view *view) {
    static uintptr_t words[4];
    tl_soundtrack track;
    bool has_sound = tl_find_soundtrack(view->scene, &view->params, &track);
    tl_bundled_file audio = has_sound ? track.audio : (tl_bundled_file){0};
    words[0] = edition_of(audio);
    words[1] = (uintptr_t)audio.name;
    words[2] = (uintptr_t)audio.bytes;
    words[3] = audio.size;
    return words;
}

/* Synthesises the score's sound from sample number `first`. Returns CHUNK samples of the left
 * channel, followed by as many of the right channel. */
TL_EXPORT const float *tl_web_sound_play(const tl_score *score, double speed, double first) {
    static float pairs[CHUNK][2];
    static float channels[2][CHUNK];
    tl_play_score(score, speed, (int64_t)first, CHUNK, &pairs[0][0]);
    for (int i = 0; i < CHUNK; i++) {
        channels[0][i] = pairs[i][0];
        channels[1][i] = pairs[i][1];
    }
    return &channels[0][0];
}
