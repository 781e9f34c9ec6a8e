/* The orbit camera and the look-at camera, and rays from the camera through the picture. */
#include "scenes/camera.h"

#include "base/angle.h"

void tl_camera_orbit(tl_camera *camera, const double orbit[3]) {
    tl_mat4 turn =
        tl_mul(tl_rotation_y(orbit[0] * TL_DEGREE), tl_rotation_x(-orbit[1] * TL_DEGREE));
    tl_mat4 at_target = tl_compose(camera->target, tl_mul(camera->axes, turn), 1);
    camera->pose = tl_mul(at_target, tl_translation((tl_vec3){0, 0, orbit[2]}));
}

void tl_camera_look(tl_camera *camera, tl_vec3 eye, tl_vec3 target, tl_vec3 up) {
    tl_vec3 back = tl_normalize(tl_sub(eye, target));
    back = tl_length(back) > 0 ? back : (tl_vec3){0, 0, 1};
    tl_vec3 right = tl_cross(up, back);
    right = tl_normalize(tl_length(right) > 1e-9 ? right : tl_cross((tl_vec3){0.6, 0, -0.8}, back));
    camera->target = target;
    camera->pose = tl_compose(eye, tl_basis(right, tl_cross(back, right), back), 1);
}

void tl_camera_orbit_to(const tl_camera *camera, tl_vec3 eye, double orbit[3]) {
    tl_mat4 from_world = tl_inverse_rotation(camera->axes);
    tl_vec3 offset = tl_transform_direction(&from_world, tl_sub(eye, camera->target));
    orbit[0] = atan2(offset.x, offset.z) / TL_DEGREE;
    orbit[1] = atan2(offset.y, hypot(offset.x, offset.z)) / TL_DEGREE;
    orbit[2] = tl_length(offset);
}

tl_vec3 tl_camera_eye(const tl_camera *camera) {
    return tl_column(&camera->pose, 3);
}

double tl_camera_span(const tl_camera *camera, tl_vec3 point) {
    if (camera->flat_span > 0)
        return camera->flat_span;
    return tl_length(tl_sub(point, tl_camera_eye(camera))) * tan(camera->field_of_view / 2);
}

tl_ray tl_camera_ray(const tl_camera *camera, double x, double y) {
    x -= camera->shift[0];
    y -= camera->shift[1];
    double spread = tan(camera->field_of_view / 2);
    tl_vec3 origin = {x * camera->flat_span, y * camera->flat_span, 0};
    tl_vec3 direction = tl_normalize((tl_vec3){x * spread, y * spread, -1});
    return (tl_ray){tl_transform_point(&camera->pose, origin),
                    tl_transform_direction(&camera->pose, direction)};
}
