#include "scenes/figure/drawing/projective.h"

static double w_of(const tl_mat4 *matrix, tl_vec3 point) {
    return tl_dot(tl_row(matrix, 3), point) + matrix->m[15];
}

tl_vec3 tl_project(const tl_mat4 *matrix, tl_vec3 point) {
    double w = w_of(matrix, point);
    return tl_times(tl_transform_point(matrix, point), w > 0 ? 1 / w : NAN);
}

bool tl_is_affine(const tl_mat4 *matrix) {
    return matrix->m[3] == 0 && matrix->m[7] == 0 && matrix->m[11] == 0 && matrix->m[15] == 1;
}

tl_vec3 tl_row(const tl_mat4 *matrix, int index) {
    return (tl_vec3){matrix->m[index], matrix->m[4 + index], matrix->m[8 + index]};
}

double tl_largest_scale(const tl_mat4 *matrix) {
    double scale = 0;
    for (int axis = 0; axis < 3; axis++)
        scale = fmax(scale, tl_length(tl_column(matrix, axis)));
    return scale;
}

/* Computes the matrix of cofactors, and returns the determinant. */
static double cofactors(const tl_mat4 *matrix, tl_mat4 *out) {
    for (int i = 0; i < 16; i++) {
        int column = i / 4;
        int row = i % 4;
        tl_vec3 minor[3]; /* The remaining columns and rows, in cyclic order. */
        for (int k = 0; k < 3; k++) {
            int first = 4 * ((column + 1 + k) % 4);
            const double *m = &matrix->m[first];
            minor[k] = (tl_vec3){m[(row + 1) % 4], m[(row + 2) % 4], m[(row + 3) % 4]};
        }
        out->m[i] = tl_dot(minor[0], tl_cross(minor[1], minor[2])) * ((column + row) % 2 ? -1 : 1);
    }
    return tl_dot(tl_column(matrix, 0), tl_column(out, 0)) + matrix->m[3] * out->m[3];
}

tl_mat4 tl_normal_transform(const tl_mat4 *matrix) {
    tl_mat4 result;
    double sign = cofactors(matrix, &result) < 0 ? -1 : 1;
    double scale = tl_largest_scale(&result);
    for (int i = 0; i < 16; i++)
        result.m[i] *= sign / scale;
    return result;
}

tl_mat4 tl_full_inverse(const tl_mat4 *matrix) {
    tl_mat4 transposed;
    tl_mat4 inverse;
    double determinant = cofactors(matrix, &transposed);
    for (int i = 0; i < 16; i++)
        inverse.m[i] = transposed.m[i % 4 * 4 + i / 4] / determinant;
    return inverse;
}

/* The eye is the point that the matrix maps to clip coordinates with x = y = w = 0. */
tl_vec3 tl_eye_of(const tl_mat4 *view_projection, double *w) {
    tl_mat4 inverse = tl_full_inverse(view_projection);
    tl_vec3 eye = tl_column(&inverse, 2);
    *w = tl_length(tl_row(view_projection, 3)) > 0;
    return *w > 0 ? tl_times(eye, 1 / inverse.m[11]) : tl_normalize(tl_times(eye, -1));
}
