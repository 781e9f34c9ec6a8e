/* Converts the arguments of commands, any of which may have no value, to what a frame holds. */
#include "scenes/figure/drawing/internal.h"

static double within(double x, double low, double high) {
    return x > high ? high : x > low ? x : low;
}

double tl_number_within(const tl_argument *argument, double low, double high) {
    return within(argument->numbers[0], low, high);
}

double tl_positive_or(const tl_argument *argument, double otherwise) {
    double x = argument->numbers[0];
    return x > 1 / TL_FARTHEST && x < TL_FARTHEST ? x : otherwise;
}

tl_vec3 tl_vec3_of(const double *numbers) {
    return (tl_vec3){numbers[0], numbers[1], numbers[2]};
}

tl_vec3 tl_sizes_of(const tl_argument *argument) {
    const double *x = argument->numbers;
    if (argument->size == 1)
        return (tl_vec3){x[0], x[0], x[0]};
    return (tl_vec3){x[0], x[1], argument->size > 2 ? x[2] : 1};
}

tl_colour tl_colour_of(const double *numbers) {
    float channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (float)within(numbers[i], 0, 1);
    return (tl_colour){channels[0], channels[1], channels[2], channels[3]};
}

tl_mat4 tl_matrix_of(const tl_argument *argument) {
    tl_mat4 matrix = tl_identity();
    int side = argument->count > 0 ? argument->rows : 0;
    for (int i = 0; i < side * side; i++)
        matrix.m[i / side * 4 + i % side] = argument->numbers[i];
    return matrix;
}

uint64_t tl_version_of_first(const tl_call *call, int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += call->arguments[i].version;
    return sum;
}

bool tl_is_drawable(tl_vec3 point) {
    return fabs(point.x) + fabs(point.y) + fabs(point.z) < TL_FARTHEST;
}

void tl_to_floats(float *out, tl_vec3 point) {
    out[0] = (float)point.x;
    out[1] = (float)point.y;
    out[2] = (float)point.z;
}

tl_vec3 tl_perpendicular(tl_vec3 direction) {
    bool is_upright = fabs(direction.y) > 0.9 * tl_length(direction);
    return tl_normalize(tl_cross(is_upright ? (tl_vec3){0, 0, -1} : (tl_vec3){0, 1, 0}, direction));
}

/* These must equal ink, paper, red, green and blue in formats/figure/colours.c. */
tl_colour tl_theme_colour(tl_theme_role role, bool is_dark) {
    static const uint32_t shades[][2] = {{0x1a1f2b, 0xe8ecf4},
                                         {0xffffff, 0x0e121a},
                                         {0xd12f2f, 0xff6b6b},
                                         {0x1c8438, 0x5fd47a},
                                         {0x1f5fd6, 0x6aa5ff}};
    uint32_t shade = shades[role][is_dark];
    return (tl_colour){(float)(shade >> 16) / 255, (float)(shade >> 8 & 255) / 255,
                       (float)(shade & 255) / 255, 1};
}
