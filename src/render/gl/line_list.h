/* Segments on the GPU. They lie in a float texture, from which line.vert fetches them by vertex
 * number: instances would do as well on a GPU, but take a software renderer ten times as long. */
#pragma once

#include "scenes/frame.h"

#include <GLES3/gl3.h>

/* Three texels. */
typedef struct {
    float from[3], width;
    float to[3], unused;
    tl_colour colour;
} tl_line;

/* LINES_IN_ROW in shaders_es/overlay/line.vert. */
enum { TL_LINES_IN_ROW = 256 };

/* Start from {0}. */
typedef struct {
    GLuint texture;
    int count;
} tl_line_list;

/* The array must reach to the end of its last row. */
void tl_line_list_fill(tl_line_list *list, const tl_line *lines, int count);
void tl_line_list_destroy(tl_line_list *list);
