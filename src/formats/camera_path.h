/* Camera paths. The file has one keyframe (key) on each line, in any order:
 *
 *     # time  target x y z  distance  yaw  pitch  time scale
 *     0       0 0.7 0       1.8       0    0      1
 *
 * Angles are in radians. Blank lines, comments after # or //, and headings above the first key are
 * skipped. Spaces, commas or semicolons separate the numbers. If commas are not the separator, they
 * are read as decimal commas. */
#pragma once

#include "base/error.h"
#include "base/vec3.h"
#include "base/writer.h"
#include "sim/spline.h"

#include <stdint.h>

enum { TL_PATH_MAX_KEYS = 20000, TL_PATH_MAX_BYTES = 8 << 20 };
#define TL_PATH_COLUMN_LIST "time, target x y z, distance, yaw, pitch and time scale"
#define TL_PATH_LARGEST_NUMBER 1e12
/* Two keys that are fewer seconds apart than this count as having the same time. */
#define TL_PATH_MIN_INTERVAL 1e-9

typedef enum {
    TL_PATH_TIME,
    TL_PATH_X,
    TL_PATH_Y,
    TL_PATH_Z,
    TL_PATH_DISTANCE,
    TL_PATH_YAW,
    TL_PATH_PITCH,
    TL_PATH_TIME_SCALE,
    TL_PATH_COLUMNS
} tl_path_column;

/* A path has at least one key, and its keys are sorted by time. */
typedef struct {
    int count;
    double *columns[TL_PATH_COLUMNS];
} tl_camera_path;

typedef struct {
    double time;
    tl_vec3 target;
    double distance, yaw, pitch, time_scale;
} tl_camera_key;

/* Parses a camera path file. After a failure the path is empty, and there is nothing to free. */
bool tl_read_camera_path(const uint8_t *bytes, size_t size, tl_camera_path *path, tl_error *error);
void tl_camera_path_free(tl_camera_path *path);

/* Writes a key as one line of a path file. Reading the line gives exactly the same numbers. */
void tl_write_camera_key(tl_writer *writer, tl_camera_key key);

tl_spline tl_camera_path_curve(const tl_camera_path *path, tl_path_column column);
tl_camera_key tl_camera_path_key(const tl_camera_path *path, int index);

/* Returns the interpolated camera at any film time. The yaw is not wrapped to one revolution. */
tl_camera_key tl_camera_path_at(const tl_camera_path *path, double film_time);

/* Converts film time, which the viewer experiences, to world time, in which the actors move. World
 * time is the integral of the time scale from film time 0. */
double tl_camera_path_world_time(const tl_camera_path *path, double film_time);

/* Returns the eye position, target + Ry(yaw)·Rx(pitch)·(0, 0, distance). A positive pitch therefore
 * looks from below. */
tl_vec3 tl_camera_key_eye(tl_camera_key key);
