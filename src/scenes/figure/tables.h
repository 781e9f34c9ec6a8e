/* The tables of a loaded figure: its parameters, its title and its clock. The rest of the program
 * reads them as it reads the tables that other scenes declare in C. */
#pragma once

#include "scenes/figure/drawing.h"

/* The memory for the strings and options that an input's tl_param points to. */
typedef struct {
    char initial[3 * sizeof(tl_digits)];
    tl_option options[TL_MAX_FIGURE_OPTIONS + 1];
} tl_input_texts;

typedef struct {
    tl_scene scene;
    tl_param params[TL_MAX_PARAMS];
    int first_input; /* the number of built-in parameters, which come first */
    tl_input_texts *inputs[TL_MAX_FIGURE_INPUTS];
    char title[TL_FIGURE_TEXT_SIZE];
    char initial_speed[sizeof(tl_digits)], initial_camera[3 * sizeof(tl_digits)];
    double start, speed; /* of the clock */
    bool has_clock_command, has_dates;
} tl_figure_tables;

/* Starts the tables as a copy of those that the scene declares in C. */
void tl_tables_begin(tl_figure_tables *tables, const tl_scene *declared);
/* Adds an input as a parameter. Fails if its name is taken, or if its default is not valid. */
bool tl_tables_add_input(tl_figure_tables *tables, const tl_figure_input *input, tl_error *error);
/* Returns the times that the view should be framed for. */
tl_time_span tl_tables_time_span(const tl_figure_tables *tables);
/* Completes the tables with the defaults of `speed` and `camera`. */
void tl_tables_end(tl_figure_tables *tables, bool uses_time, const double camera[3]);
void tl_tables_free(tl_figure_tables *tables);

/* Copies the values of the parameters into the figure's inputs. */
void tl_write_inputs(const tl_figure_tables *tables, const tl_params *params, tl_figure *figure);

/* The commands `title`, `stopwatch` and `calendar`. */
extern const tl_figure_command tl_table_commands[];
