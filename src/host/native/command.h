/* Types and helpers that all commands of the `tellurion` program share. */
#pragma once

#include "host/native/terrain_files.h"
#include "view/survey.h"

typedef enum { EXIT_OK = 0, EXIT_BAD_FILE = 1, EXIT_BAD_CALL = 2 } exit_status;

enum { MAX_FLAGS = 256, MAX_OPTIONS = 6, MAX_WARNINGS = 8 };

typedef struct {
    tl_view *view;    /* for a command that takes a scene */
    const char *file; /* for a command that takes a file */
    folder folder;    /* the folder that a terrain model is read from */
    tl_survey survey;
    /* The wall clock when the command began, or the time of the frame being exported. */
    double wall;
    /* The values of the command's own flags, in the order that it lists them; NULL if absent. */
    const char *options[MAX_OPTIONS];
    tl_error error;
    const char *error_file; /* a file whose name is printed before the error message, or NULL */
    const char *warnings[MAX_WARNINGS]; /* the labels of the warnings printed so far */
} invocation;

typedef struct {
    const char *name;
    const char *options[MAX_OPTIONS];
    enum { TAKES_SCENE, MAY_TAKE_SCENE, TAKES_FILE } operand;
    exit_status (*run)(invocation *call);
    const char *bare_option; /* an option that is written without a value */
} command;

extern const command view_command, render_command, state_command, params_command,
    satellites_command, passes_command, terrain_command;

/* The system clock in Unix seconds. */
double wall_clock(void);

/* Reads the flag --until as the scene reads its parameter `time`. */
bool parse_until(invocation *call, int index, double *time);

/* Prints a frame's warnings to stderr. Each warning is printed only once in a call. */
void print_frame_warnings(invocation *call, const tl_frame *frame);

/* Reads one of a command's own flags by the rules of a scene's parameters. */
bool parse_option(invocation *call, int index, const tl_param *option, tl_value *value);

/* Loads the files that the view's parameters name, as the scene's readers (scenes/reader.h)
 * declare. Pictures are loaded by graphics.c instead. */
bool load_files(invocation *call);
