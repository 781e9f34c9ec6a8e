/* Converts a film's sound cues from world time to film time, using the camera path's time scale. */
#pragma once

#include "formats/camera_path.h"
#include "formats/cues.h"
#include "formats/file_bundle.h"
#include "scenes/scene.h"

/* A soundtrack points into a view's data, so it is valid only until the view changes. */
typedef struct {
    const tl_cues *cues;
    const tl_camera_path *path;
    double length;
    /* The audio file plays from film time 0. Its bytes are NULL if the film has none. */
    tl_bundled_file audio;
} tl_soundtrack;

/* Returns false if the scene is not a film, if the film has not loaded yet, or if it has neither
 * cues nor audio. */
bool tl_find_soundtrack(const tl_scene *scene, const tl_params *params, tl_soundtrack *track);

/* Returns true if a film has sound at this speed. At other speeds, and backwards, the film is
 * silent. */
static inline bool tl_is_audible_speed(double speed) {
    return speed >= 0.1 && speed <= 4;
}

/* Builds the score, which lists the film times at which each cue sounds. A cue starts when world
 * time reaches the cue's time. If world time runs backwards and then reaches a cue again, a
 * sound effect plays again, but music simply continues. The score keeps no pointer to the cues
 * or the path. */
void tl_score_cues(const tl_cues *cues, const tl_camera_path *path, double length, tl_score *score);
