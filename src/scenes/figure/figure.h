/* The scene `figure`, which shows a lecturer's own figure file (see formats/figure.h).
 *
 * The scene has two forms. The full one links the ephemeris, and the light one does not. */
#pragma once

#include "scenes/figure/drawing.h"
#include "scenes/figure/readouts.h"
#include "scenes/figure/tables.h"

/* A loaded figure: the scene's data, and the `context` of all commands. */
typedef struct {
    tl_drawing *drawing; /* This must come first; see drawing.h. */
    tl_figure *figure;
    tl_figure_language language;
    tl_figure_tables tables;
    tl_figure_readouts readouts;
    tl_drawing_needs needs;
    const tl_call *title; /* or NULL */
    tl_frame *frame;      /* the frame that the commands are filling */
    /* A page sets this for a text from a link, until the reader agrees to run its GLSL. It is no
     * parameter, so that a link cannot clear it. */
    bool withholds_glsl;
} tl_figure_data;

static inline tl_figure_data *tl_figure_data_of(void *context) {
    return context;
}

/* Reads a file as the scene's tl_reader does, but also gives an error's line and column as numbers.
 * Returns NULL on an error. Free the result with that tl_reader's `free`. */
tl_figure_data *tl_read_figure_data(const tl_scene *scene, const uint8_t *bytes, size_t size,
                                    tl_figure_error *error);

/* Writes all that a file can name; see tl_figure_describe(). */
void tl_write_figure_builtins(tl_writer *json);
