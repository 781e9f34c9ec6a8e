/* Assertions and helpers that all unit tests share. */
#pragma once

#include "base/angle.h"
#include "view/view.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Compares doubles, and fails on NaN. cmocka's own comparison rounds to float. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* Use these to keep the worst of many errors. Unlike fmax and fmin, they never drop a NaN. */
static inline double max_or_nan(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

static inline double min_or_nan(double a, double b) {
    return isnan(a) || a < b ? a : b;
}

/* The positive number in an environment variable, or `usual` if the variable is not set. */
int count_from_environment(const char *name, int usual);

/* A pseudo-random number. The sequence is the same on every run. */
double uniform(double low, double high);

/* Creates a view at wall time 0 from settings such as {"time", "0"}. */
#define VIEW(scene, ...)                                                                           \
    view_with(scene, (tl_setting[]){__VA_ARGS__},                                                  \
              (int)(sizeof((tl_setting[]){__VA_ARGS__}) / sizeof(tl_setting)))
#define EARTH(...) VIEW("earth", __VA_ARGS__)
tl_view *view_with(const char *scene, const tl_setting *settings, int count);

void set(tl_view *view, const char *name, const char *value, double wall);
const tl_frame *frame_at(tl_view *view, double time);
double readout(const tl_frame *frame, const char *name);

/* Whether one of the frame's marks or captions has this label. */
bool has_label(const tl_frame *frame, const char *label);

/* Reads a whole file. The caller frees its bytes. */
tl_file read_whole(const char *path);
/* Gives a view the sample catalogue, with the space station selected. */
bool load_sample(tl_view *view, tl_error *error);

/* The world position of a node, which must exist. */
tl_vec3 position_of(const tl_frame *frame, const char *node);

/* Applies a setting that must be refused, and returns the error. */
tl_error refusal(tl_view *view, const char *name, const char *value);

/* Projects a world point into the picture, in the coordinates of view/input.h. */
tl_vec3 in_picture(const tl_frame *frame, tl_vec3 point);

#define assert_at(point, ...) assert_near(tl_length(tl_sub(point, (tl_vec3){__VA_ARGS__})), 0, 1e-9)
