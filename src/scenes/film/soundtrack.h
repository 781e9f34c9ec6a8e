/* A film's cues, which are in world time, set against its camera path, which is in film time. */
#pragma once

#include "formats/camera_path.h"
#include "formats/cues.h"

/* Outside these, a film is played in silence. */
#define TL_SLOWEST_SOUND 0.1
#define TL_FASTEST_SOUND 4.0

/* A cue sounds when the world reaches its time. An effect does so again if the world runs back and
 * then forward over that time; music goes on through it. The score refers to neither argument. */
void tl_score_cues(const tl_cues *cues, const tl_camera_path *path, double length, tl_score *score);
