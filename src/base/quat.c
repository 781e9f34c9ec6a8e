/* Quaternion arithmetic, spherical linear interpolation (slerp), and conversions to and from
 * matrices and Euler angles. */
#include "base/quat.h"

tl_quat tl_quat_about(tl_vec3 axis, double angle) {
    tl_vec3 v = tl_times(tl_normalize(axis), sin(angle / 2));
    return (tl_quat){v.x, v.y, v.z, cos(angle / 2)};
}

tl_quat tl_quat_mul(tl_quat a, tl_quat b) {
    tl_vec3 u = {a.x, a.y, a.z};
    tl_vec3 v = {b.x, b.y, b.z};
    tl_vec3 sum = tl_add(tl_add(tl_times(v, a.w), tl_times(u, b.w)), tl_cross(u, v));
    return (tl_quat){sum.x, sum.y, sum.z, a.w * b.w - tl_dot(u, v)};
}

double tl_quat_dot(tl_quat a, tl_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

tl_quat tl_quat_normalize(tl_quat q) {
    double length = sqrt(tl_quat_dot(q, q));
    return (tl_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Returns the angle of the shortest rotation from a to b. The rotation's axis, in the local frame
 * of a, is written to `axis`. */
static double turn_between(tl_quat a, tl_quat b, tl_vec3 *axis) {
    tl_quat turn = tl_quat_mul((tl_quat){-a.x, -a.y, -a.z, a.w}, b);
    *axis = tl_times((tl_vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    return 2 * atan2(tl_length(*axis), fabs(turn.w));
}

double tl_quat_angle_between(tl_quat a, tl_quat b) {
    return turn_between(a, b, &(tl_vec3){0});
}

tl_quat tl_slerp(tl_quat a, tl_quat b, double share) {
    tl_vec3 axis;
    double angle = turn_between(a, b, &axis);
    return tl_quat_mul(a, tl_quat_about(axis, share * angle));
}

static tl_vec3 rotate_vector(tl_quat q, tl_vec3 v) {
    tl_vec3 u = {q.x, q.y, q.z};
    return tl_add(v, tl_times(tl_cross(u, tl_add(tl_cross(u, v), tl_times(v, q.w))), 2));
}

tl_mat4 tl_quat_matrix(tl_quat q) {
    return tl_basis(rotate_vector(q, (tl_vec3){1, 0, 0}), rotate_vector(q, (tl_vec3){0, 1, 0}),
                    rotate_vector(q, (tl_vec3){0, 0, 1}));
}

tl_quat tl_quat_from_euler(tl_vec3 angles) {
    tl_quat xy = tl_quat_mul(tl_quat_about((tl_vec3){1, 0, 0}, angles.x),
                             tl_quat_about((tl_vec3){0, 1, 0}, angles.y));
    return tl_quat_mul(xy, tl_quat_about((tl_vec3){0, 0, 1}, angles.z));
}

tl_vec3 tl_euler_from_quat(tl_quat q) {
    tl_mat4 matrix = tl_quat_matrix(q);
    tl_vec3 x = tl_column(&matrix, 0);
    tl_vec3 y = tl_column(&matrix, 1);
    tl_vec3 z = tl_column(&matrix, 2);
    double cos_y = hypot(z.y, z.z);
    if (cos_y < 1e-8)
        return (tl_vec3){atan2(y.z, y.y), atan2(z.x, cos_y), 0};
    return (tl_vec3){atan2(-z.y, z.z), atan2(z.x, cos_y), atan2(-y.x, x.x)};
}

tl_mat4 tl_trs_matrix(const tl_trs *trs) {
    tl_quat q = trs->rotation;
    tl_vec3 s = trs->scale;
    tl_vec3 t = trs->translation;
    double xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    double xy = 2 * q.x * q.y, yz = 2 * q.y * q.z, zx = 2 * q.z * q.x;
    double wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (tl_mat4){{s.x * (1 - yy - zz), s.x * (xy + wz), s.x * (zx - wy), 0, //
                      s.y * (xy - wz), s.y * (1 - zz - xx), s.y * (yz + wx), 0, //
                      s.z * (zx + wy), s.z * (yz - wx), s.z * (1 - xx - yy), 0, //
                      t.x, t.y, t.z, 1}};
}

/* Converts a rotation matrix, given by its columns, to a quaternion q. The four rows of the table
 * equal 4 q.x × q, 4 q.y × q, 4 q.z × q and 4 q.w × q, so normalising any nonzero row gives the
 * rotation. The row with the largest factor is used, because it has the least rounding error
 * (Shepperd 1978). */
static tl_quat quat_from_axes(tl_vec3 x, tl_vec3 y, tl_vec3 z) {
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const double *row = rows[best];
    return tl_quat_normalize((tl_quat){row[0], row[1], row[2], row[3]});
}

tl_trs tl_trs_from_matrix(const tl_mat4 *matrix) {
    tl_vec3 x = tl_column(matrix, 0);
    tl_vec3 y = tl_column(matrix, 1);
    tl_vec3 z = tl_column(matrix, 2);
    double sign = tl_dot(x, tl_cross(y, z)) < 0 ? -1 : 1;
    return (tl_trs){
        .translation = tl_column(matrix, 3),
        .rotation =
            quat_from_axes(tl_times(tl_normalize(x), sign), tl_normalize(y), tl_normalize(z)),
        .scale = {sign * tl_length(x), tl_length(y), tl_length(z)},
    };
}
