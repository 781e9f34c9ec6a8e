/* A film's cues, which are in world time, set against its camera path, which is in film time. */
#pragma once

#include "formats/camera_path.h"
#include "formats/cues.h"
#include "formats/file_bundle.h"
#include "scenes/scene.h"

/* It points into a view's data, and so holds until the view changes. */
typedef struct {
    const tl_cues *cues;
    const tl_camera_path *path;
    double length;
    tl_bundled_file audio; /* it plays from film time 0; no bytes if there is none */
} tl_soundtrack;

/* False for a scene that is no film, and for a film with neither cues nor audio. */
bool tl_find_soundtrack(const tl_scene *scene, const tl_params *params, tl_soundtrack *track);

/* At other speeds, and backwards, a film plays in silence. */
static inline bool tl_is_audible_speed(double speed) {
    return speed >= 0.1 && speed <= 4;
}

/* A cue sounds when the world reaches its time. An effect does so again if the world runs back and
 * then forward over that time; music goes on through it. The score refers to neither argument. */
void tl_score_cues(const tl_cues *cues, const tl_camera_path *path, double length, tl_score *score);
