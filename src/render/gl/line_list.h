/* Line segments on the GPU. They are stored in a float texture, which line.vert reads by vertex
 * number. Instancing would be as fast on a GPU, but is ten times slower in a software renderer. */
#pragma once

#include "scenes/frame.h"

#include <GLES3/gl3.h>

/* One segment, which takes three RGBA texels. */
typedef struct {
    float from[3], width;
    float to[3], unused;
    tl_colour colour;
} tl_line;

/* This must equal LINES_IN_ROW in shaders_es/overlay/line.vert. */
enum { TL_LINES_IN_ROW = 256 };

/* Initialise the struct with {0}. The caller deletes `texture` when the list is no longer
 * needed. */
typedef struct {
    GLuint texture;
    int count;
} tl_line_list;

/* Whole texture rows are uploaded, so `lines` must have space for a multiple of TL_LINES_IN_ROW. */
void tl_line_list_fill(tl_line_list *list, const tl_line *lines, int count);
