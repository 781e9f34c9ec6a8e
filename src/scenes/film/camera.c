/* Computes the film's camera, which either follows its path or is free to orbit. */
#include "scenes/film/film.h"

#include "base/angle.h"

const tl_camera_path *tl_film_path(const tl_params *params) {
    const tl_camera_path *given = tl_get(params, "path")->data;
    const tl_film_data *film_data = params->data;
    return given || !film_data ? given : &film_data->film->path;
}

double tl_film_duration(const tl_params *params) {
    const tl_camera_path *path = tl_film_path(params);
    return path ? fmax(path->columns[TL_PATH_TIME][path->count - 1], 0) : 0;
}

tl_camera tl_film_camera(const tl_params *params, double film_time) {
    tl_camera_key key = tl_camera_path_at(tl_film_path(params), film_time);
    const double on_path[] = {key.yaw / TL_DEGREE, -key.pitch / TL_DEGREE, key.distance};
    bool is_free = tl_has(params, "view", "free");
    const double *orbit = is_free ? tl_get(params, "camera")->numbers : on_path;
    bool has_target = is_free && !tl_get(params, "target")->is_none;
    tl_vec3 target = has_target ? tl_vector(params, "target") : key.target;
    tl_camera camera = {target, tl_identity(), TL_FILM_FIELD_OF_VIEW,
                        .near = tl_clamp(fabs(orbit[2]) / 40, 0.08, 2),
                        .far = 2000 + 2 * fabs(orbit[2])};
    tl_camera_orbit(&camera, orbit);
    return camera;
}
