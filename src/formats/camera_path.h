/* A camera's flight: a text file with one key a line, in any order.
 *
 *     # time  target x y z  distance  yaw  pitch  time scale
 *     0       0 0.7 0       1.8       0    0      1
 *
 * Angles are radians. Blank lines, comments after # or //, and headings above the first key are
 * skipped. Commas or semicolons may part the numbers; where commas do not, they are decimal. */
#pragma once

#include "base/error.h"
#include "base/vec3.h"
#include "base/writer.h"
#include "sim/spline.h"

#include <stdint.h>

enum { TL_PATH_MAX_KEYS = 20000, TL_PATH_MAX_BYTES = 8 << 20 };
#define TL_PATH_COLUMN_LIST "time, target x y z, distance, yaw, pitch and time scale"
#define TL_PATH_LARGEST_NUMBER 1e12
#define TL_PATH_MIN_INTERVAL 1e-9 /* keys that are closer repeat a time */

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

/* One key or more, in order of time. */
typedef struct {
    int count;
    double *columns[TL_PATH_COLUMNS];
} tl_camera_path;

typedef struct {
    double time;
    tl_vec3 target;
    double distance, yaw, pitch, time_scale;
} tl_camera_key;

/* A failure leaves the path empty, with nothing to free. */
bool tl_read_camera_path(const uint8_t *bytes, size_t size, tl_camera_path *path, tl_error *error);
void tl_camera_path_free(tl_camera_path *path);

/* A line that reads back to the very same numbers. */
void tl_write_camera_key(tl_writer *writer, tl_camera_key key);

tl_spline tl_camera_path_curve(const tl_camera_path *path, tl_path_column column);
tl_camera_key tl_camera_path_key(const tl_camera_path *path, int index);

/* The camera at any time of the film. Yaw is not wrapped. */
tl_camera_key tl_camera_path_at(const tl_camera_path *path, double film_time);

/* The integral of the time scale from 0. */
double tl_camera_path_world_time(const tl_camera_path *path, double film_time);

/* target + Ry(yaw)·Rx(pitch)·(0, 0, distance), so a positive pitch looks from below. */
tl_vec3 tl_camera_key_eye(tl_camera_key key);
