/* Converts a film's sound cues from world time to film time. */
#include "scenes/film/soundtrack.h"

#include "base/angle.h"
#include "scenes/film/film.h"

#include <string.h>

bool tl_find_soundtrack(const tl_scene *scene, const tl_params *params, tl_soundtrack *track) {
    if (strcmp(scene->name, "film") != 0 || !params->data)
        return false;
    const tl_film *film = ((const tl_film_data *)params->data)->film;
    *track =
        (tl_soundtrack){&film->cues, tl_film_path(params), tl_film_duration(params), film->audio};
    return film->cues.count > 0 || film->audio.bytes;
}

/* An interval of film time in which the time scale is a single cubic and does not change sign. */
typedef struct {
    tl_spline scale;
    double start, end;
    double world_start, world_end;
} interval;

static double scale_at(const interval *part, double time) {
    return tl_spline_at(part->scale, time);
}

/* Returns the world time at a film time, by integrating the time scale from the start of the
 * interval. Simpson's rule is exact for a cubic. Integrating one interval at a time avoids
 * summing the whole path for each key. */
static double world_at(const interval *part, double time) {
    double middle = (part->start + time) / 2;
    double sum = scale_at(part, part->start) + 4 * scale_at(part, middle) + scale_at(part, time);
    return part->world_start + (time - part->start) * sum / 6;
}

/* Finds by bisection the first time at which a monotone curve reaches a value. */
static double time_of(const interval *part, double (*curve)(const interval *, double),
                      double value) {
    double early = part->start;
    double late = part->end;
    bool rises = curve(part, late) > curve(part, early);
    for (int i = 0; i < 64; i++) {
        double middle = (early + late) / 2;
        double there = curve(part, middle);
        if (rises ? there < value : there > value)
            early = middle;
        else
            late = middle;
    }
    return late;
}

/* Returns the interval that follows `before`. It ends at `limit`, or earlier if the time scale
 * changes sign. The time scale is monotone between two keys, so it changes sign at most once. */
static interval next_interval(interval before, double limit) {
    interval part = {before.scale, before.end, limit, before.world_end};
    /* The previous interval may have ended where the time scale is 0. A value this close to 0 is
     * not counted as another change of sign. */
    const double slack = 1e-12;
    double first = scale_at(&part, part.start);
    if (fabs(first) > slack && first * scale_at(&part, limit) < 0)
        part.end = time_of(&part, scale_at, 0);
    part.world_end = world_at(&part, part.end);
    return part;
}

typedef struct {
    tl_cue *sounding; /* the cue's entry in the score, until its end is known */
    bool has_sounded;
} cue_state;

static void begin(const tl_cue *cue, double time, cue_state *state, tl_score *score) {
    if (score->count == TL_MAX_SOUNDS || (cue->sound == TL_MUSIC && state->has_sounded))
        return;
    *state = (cue_state){&score->cues[score->count++], true};
    *state->sounding = *cue;
    state->sounding->at = time;
    state->sounding->until = INFINITY;
}

static void follow(const tl_cue *cue, const interval *part, cue_state *state, tl_score *score) {
    if (!state->sounding && part->world_start < cue->at && cue->at <= part->world_end)
        begin(cue, time_of(part, world_at, cue->at), state, score);
    bool is_over = part->world_end >= cue->until;
    bool is_rewound = cue->sound != TL_MUSIC && part->world_end < cue->at;
    if (state->sounding && (is_over || is_rewound)) {
        state->sounding->until = time_of(part, world_at, is_over ? cue->until : cue->at);
        state->sounding = NULL;
    }
}

/* Returns the playback rate of sound effects at a time scale. Slow motion lowers the pitch by at
 * most an octave, because the true pitch would be too low to hear. */
static double pace_of(double time_scale) {
    return tl_clamp((1 + fabs(time_scale)) / 2, 0.5, 1.5);
}

void tl_score_cues(const tl_cues *cues, const tl_camera_path *path, double length,
                   tl_score *score) {
    interval part = {.scale = tl_camera_path_curve(path, TL_PATH_TIME_SCALE)};
    cue_state states[TL_MAX_CUES] = {{NULL, false}};
    score->length = length;
    score->count = 0;
    for (int i = 0; i < cues->count; i++)
        if (cues->cues[i].at <= 0 && cues->cues[i].until > 0)
            begin(&cues->cues[i], cues->cues[i].at, &states[i], score);
    for (int key = 0; key <= path->count; key++) {
        double limit = key < path->count ? fmin(part.scale.times[key], length) : length;
        while (part.end < limit) {
            part = next_interval(part, limit);
            for (int i = 0; i < cues->count; i++)
                follow(&cues->cues[i], &part, &states[i], score);
        }
    }
    for (int i = 0; i <= TL_PACE_STEPS; i++)
        score->pace[i] = pace_of(scale_at(&part, length * i / TL_PACE_STEPS));
    tl_prepare_score(score);
}
