/* Assertions and helpers that all unit tests share. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.15g, not %.15g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("<%s> lacks <%s>\n", text, part);
    _fail(file, line);
}

int count_from_environment(const char *name, int usual) {
    const char *text = getenv(name);
    int count = text ? (int)strtol(text, NULL, 10) : usual;
    assert_true(count > 0);
    return count;
}

double uniform(double low, double high) {
    static uint64_t state = 2026;
    state = state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
    return low + (high - low) * ldexp((double)(state >> 11), -53);
}

tl_view *view_with(const char *scene, const tl_setting *settings, int count) {
    tl_error error;
    tl_view *view = tl_view_create(scene, settings, count, 0, &error);
    if (!view)
        fail_msg("%s", error.message);
    return view;
}

void set(tl_view *view, const char *name, const char *value, double wall) {
    tl_error error;
    if (!tl_view_set(view, &(tl_setting){name, value}, 1, wall, &error))
        fail_msg("%s", error.message);
}

const tl_frame *frame_at(tl_view *view, double time) {
    tl_view_edit(view, &(tl_edit){"time", {time}}, 0);
    return tl_view_frame(view, 0);
}

double readout(const tl_frame *frame, const char *name) {
    for (int i = 0; i < frame->readout_count; i++)
        if (strcmp(frame->readouts[i].name, name) == 0)
            return frame->readout_values[i];
    fail_msg("there is no read-out %s", name);
    return 0;
}

bool has_label(const tl_frame *frame, const char *label) {
    for (int i = 0; i < frame->count.marks; i++)
        if (frame->marks[i].label && strcmp(frame->marks[i].label, label) == 0)
            return true;
    return false;
}

tl_file read_whole(const char *path) {
    enum { MAX = 8 << 20 };
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint8_t *bytes = malloc(MAX);
    assert_non_null(bytes);
    tl_file whole = {path, bytes, fread(bytes, 1, MAX, file)};
    fclose(file);
    return whole;
}

bool load_sample(tl_view *view, tl_error *error) {
    static tl_file file;
    if (!file.bytes)
        file = read_whole("assets/satellites-sample.txt");
    const tl_setting settings[] = {{"src", "sample"}, {"satellite", "25544"}};
    return tl_view_load(view, file, settings, 2, 0, error);
}

tl_vec3 position_of(const tl_frame *frame, const char *node) {
    const tl_node *found = tl_find_node(frame, node);
    assert_non_null(found);
    return tl_column(&found->world, 3);
}

tl_error refusal(tl_view *view, const char *name, const char *value) {
    tl_error error;
    assert_false(tl_view_set(view, &(tl_setting){name, value}, 1, 0, &error));
    return error;
}

tl_vec3 in_picture(const tl_frame *frame, tl_vec3 point) {
    const tl_mat4 *pose = &frame->camera.pose;
    tl_vec3 sight = tl_sub(point, tl_column(pose, 3));
    double scale = -tl_dot(sight, tl_column(pose, 2)) * tan(frame->camera.field_of_view / 2);
    return (tl_vec3){tl_dot(sight, tl_column(pose, 0)) / scale,
                     tl_dot(sight, tl_column(pose, 1)) / scale, 0};
}
