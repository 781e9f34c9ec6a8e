/* Constructs, multiplies and inverts 4 × 4 affine matrices. */
#include "base/mat4.h"

tl_mat4 tl_basis(tl_vec3 x, tl_vec3 y, tl_vec3 z) {
    return (tl_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
}

tl_mat4 tl_scaling(double factor) {
    return tl_basis((tl_vec3){factor, 0, 0}, (tl_vec3){0, factor, 0}, (tl_vec3){0, 0, factor});
}

tl_mat4 tl_identity(void) {
    return tl_scaling(1);
}

tl_mat4 tl_translation(tl_vec3 offset) {
    return tl_compose(offset, tl_identity(), 1);
}

tl_mat4 tl_rotation_x(double radians) {
    double c = cos(radians);
    double s = sin(radians);
    return tl_basis((tl_vec3){1, 0, 0}, (tl_vec3){0, c, s}, (tl_vec3){0, -s, c});
}

tl_mat4 tl_rotation_y(double radians) {
    double c = cos(radians);
    double s = sin(radians);
    return tl_basis((tl_vec3){c, 0, -s}, (tl_vec3){0, 1, 0}, (tl_vec3){s, 0, c});
}

tl_mat4 tl_rotation_z(double radians) {
    double c = cos(radians);
    double s = sin(radians);
    return tl_basis((tl_vec3){c, s, 0}, (tl_vec3){-s, c, 0}, (tl_vec3){0, 0, 1});
}

tl_mat4 tl_mul(tl_mat4 a, tl_mat4 b) {
    tl_mat4 product;
    for (int first = 0; first < 16; first += 4) {
        const double *column = &b.m[first];
        for (int row = 0; row < 4; row++)
            product.m[first + row] = a.m[row] * column[0] + a.m[4 + row] * column[1] +
                                     a.m[8 + row] * column[2] + a.m[12 + row] * column[3];
    }
    return product;
}

/* Filling in the matrix directly is faster than multiplying three matrices. This matters because
 * the trails behind moving bodies need hundreds of calls in a frame. */
tl_mat4 tl_compose(tl_vec3 position, tl_mat4 rotation, double scale) {
    for (int i = 0; i < 12; i++)
        rotation.m[i] *= scale;
    rotation.m[12] = position.x;
    rotation.m[13] = position.y;
    rotation.m[14] = position.z;
    return rotation;
}

tl_mat4 tl_inverse_rotation(tl_mat4 rotation) {
    const double *m = rotation.m;
    return tl_basis((tl_vec3){m[0], m[4], m[8]}, (tl_vec3){m[1], m[5], m[9]},
                    (tl_vec3){m[2], m[6], m[10]});
}

tl_vec3 tl_column(const tl_mat4 *matrix, int index) {
    int first = 4 * index;
    return (tl_vec3){matrix->m[first], matrix->m[first + 1], matrix->m[first + 2]};
}

tl_vec3 tl_transform_direction(const tl_mat4 *matrix, tl_vec3 direction) {
    const double *m = matrix->m;
    return (tl_vec3){m[0] * direction.x + m[4] * direction.y + m[8] * direction.z,
                     m[1] * direction.x + m[5] * direction.y + m[9] * direction.z,
                     m[2] * direction.x + m[6] * direction.y + m[10] * direction.z};
}

tl_vec3 tl_transform_point(const tl_mat4 *matrix, tl_vec3 point) {
    return tl_add(tl_transform_direction(matrix, point), tl_column(matrix, 3));
}

tl_mat4 tl_inverse(const tl_mat4 *matrix) {
    tl_vec3 x = tl_column(matrix, 0);
    tl_vec3 y = tl_column(matrix, 1);
    tl_vec3 z = tl_column(matrix, 2);
    double volume = tl_dot(x, tl_cross(y, z));
    if (volume == 0 || !isfinite(1 / volume))
        return tl_identity();
    tl_mat4 rows =
        tl_basis(tl_times(tl_cross(y, z), 1 / volume), tl_times(tl_cross(z, x), 1 / volume),
                 tl_times(tl_cross(x, y), 1 / volume));
    return tl_mul(tl_inverse_rotation(rows), tl_translation(tl_times(tl_column(matrix, 3), -1)));
}
