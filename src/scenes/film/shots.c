/* Finds the cuts in a camera path, and the shots between them. */
#include "scenes/film/editing.h"

/* Keys closer together than this make a cut. The value is just under 0.01 s, because two times
 * that are written 0.01 s apart may be slightly closer as floating-point numbers. */
#define LONGEST_CUT_S 0.009999

bool tl_is_cut(double time, double other_time) {
    return fabs(other_time - time) < LONGEST_CUT_S;
}

bool tl_cuts_after(const tl_camera_path *path, int key) {
    const double *times = path->columns[TL_PATH_TIME];
    return key + 1 < path->count && tl_is_cut(times[key], times[key + 1]);
}

int tl_key_at(const tl_camera_path *path, double time) {
    int key = 0;
    while (key + 1 < path->count && path->columns[TL_PATH_TIME][key + 1] <= time)
        key++;
    return key;
}

tl_key_range tl_shot_of(const tl_camera_path *path, int key) {
    tl_key_range shot = {key, key};
    while (shot.first > 0 && !tl_cuts_after(path, shot.first - 1))
        shot.first--;
    while (shot.last + 1 < path->count && !tl_cuts_after(path, shot.last))
        shot.last++;
    return shot;
}
