/* Evaluates a camera path at any time, and writes its keyframes as text. */
#include "formats/camera_path.h"

tl_spline tl_camera_path_curve(const tl_camera_path *path, tl_path_column column) {
    return (tl_spline){path->columns[TL_PATH_TIME], path->columns[column], path->count};
}

tl_camera_key tl_camera_path_at(const tl_camera_path *path, double film_time) {
    double at[TL_PATH_COLUMNS];
    for (tl_path_column column = TL_PATH_X; column < TL_PATH_COLUMNS; column++)
        at[column] = tl_spline_at(tl_camera_path_curve(path, column), film_time);
    return (tl_camera_key){.time = film_time,
                           .target = {at[TL_PATH_X], at[TL_PATH_Y], at[TL_PATH_Z]},
                           .distance = at[TL_PATH_DISTANCE],
                           .yaw = at[TL_PATH_YAW],
                           .pitch = at[TL_PATH_PITCH],
                           .time_scale = at[TL_PATH_TIME_SCALE]};
}

tl_camera_key tl_camera_path_key(const tl_camera_path *path, int index) {
    return tl_camera_path_at(path, path->columns[TL_PATH_TIME][index]);
}

double tl_camera_path_world_time(const tl_camera_path *path, double film_time) {
    return tl_spline_integral(tl_camera_path_curve(path, TL_PATH_TIME_SCALE), film_time);
}

tl_vec3 tl_camera_key_eye(tl_camera_key key) {
    tl_vec3 back = {sin(key.yaw) * cos(key.pitch), -sin(key.pitch), cos(key.yaw) * cos(key.pitch)};
    return tl_add(key.target, tl_times(back, key.distance));
}

void tl_write_camera_key(tl_writer *writer, tl_camera_key key) {
    double numbers[TL_PATH_COLUMNS] = {key.time,     key.target.x, key.target.y, key.target.z,
                                       key.distance, key.yaw,      key.pitch,    key.time_scale};
    for (int i = 0; i < TL_PATH_COLUMNS; i++) {
        tl_write(writer, tl_format_number(numbers[i]).text);
        tl_write(writer, i + 1 < TL_PATH_COLUMNS ? " " : "\n");
    }
}
