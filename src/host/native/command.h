/* Types and helpers that all commands of the `tellurion` program share. */
#pragma once

#include "host/native/terrain_files.h"
#include "view/survey.h"

typedef enum { EXIT_OK = 0, EXIT_BAD_FILE = 1, EXIT_BAD_CALL = 2 } exit_status;

enum { MAX_FLAGS = 256, MAX_OPTIONS = 6, MAX_WARNINGS = 8 };

/* The state of one run of the program, which is passed to the command. */
typedef struct {
    tl_view *view;    /* for a command that takes a scene */
    const char *file; /* for a command that takes a file */
    folder folder;    /* the folder that a terrain model is read from */
    tl_survey survey; /* the reader of a terrain model; see formats/terrain/survey.h */
    /* The wall clock when the command began, in Unix seconds. While a sequence of frames is
     * exported, it is instead the number of seconds since the first frame. */
    double wall;
    /* The values of the command's own flags, in the order of `command.options`. A flag that was
     * not given is NULL. */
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

/* Returns the system clock in Unix seconds. */
double wall_clock(void);

/* Parses --until, which is the command's flag number `index`. It accepts the same forms as the
 * scene's parameter `time`. */
bool parse_until(invocation *call, int index, double *time);

/* Prints a frame's warnings to stderr. Each warning is printed only once in a run of the program,
 * and any after the first MAX_WARNINGS different warnings are not printed. */
void print_frame_warnings(invocation *call, const tl_frame *frame);

/* Parses the command's flag number `index` as if it were a scene parameter declared by `option`. */
bool parse_option(invocation *call, int index, const tl_param *option, tl_value *value);

/* Loads the files that the view's parameters name, with the scene's readers (scenes/reader.h).
 * Pictures are loaded by graphics.c instead. */
bool load_files(invocation *call);
