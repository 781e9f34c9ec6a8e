/* The `tellurion` program: what its commands share. */
#pragma once

#include "host/native/slices.h"
#include "view/survey.h"

typedef enum { EXIT_OK = 0, EXIT_BAD_FILE = 1, EXIT_BAD_CALL = 2 } exit_status;

enum { MAX_FLAGS = 256, MAX_OPTIONS = 6, MAX_WARNINGS = 8 };

typedef struct {
    tl_view *view;    /* of a command that takes a scene */
    const char *file; /* of one that takes a file */
    folder folder;    /* of a terrain model */
    tl_survey survey;
    double wall; /* when the command began */
    /* The values of the command's own flags, in the order that it lists them; NULL if absent. */
    const char *options[MAX_OPTIONS];
    tl_error error;
    const char *culprit;                /* a file to name before the message, or NULL */
    const char *warnings[MAX_WARNINGS]; /* the labels of those that were printed */
} invocation;

typedef struct {
    const char *name;
    const char *options[MAX_OPTIONS];
    enum { TAKES_SCENE, MAY_TAKE_SCENE, TAKES_FILE } subject;
    exit_status (*run)(invocation *call);
    const char *bare_option; /* one that is written with no value */
} command;

extern const command view_command, render_command, state_command, params_command,
    satellites_command, passes_command, terrain_command;

/* The system clock in Unix seconds. */
double wall_clock(void);

/* Reads the flag --until as the scene reads its parameter `time`. */
bool parse_until(invocation *call, int index, double *time);

/* Prints those of a frame's warnings to stderr that the call has not printed yet. */
void print_frame_warnings(invocation *call, const tl_frame *frame);

/* Reads one of a command's own flags by the rules of a scene's parameters. */
bool parse_option(invocation *call, int index, const tl_param *option, tl_value *value);
