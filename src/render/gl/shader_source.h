/* The text of one stage of a program: a file of shaders_es/ with its #include lines filled in.
 * glShaderSource joins pieces of text, so nothing is copied. */
#pragma once

#include "render/gl/shaders.h"

#include <GLES3/gl3.h>
#include <stdint.h>

/* A text that takes the place of the embedded file of its name. A list ends with a NULL name. */
typedef struct {
    const char *name, *text;
} tl_shader_file;

enum { TL_MAX_PIECES = 64 };

typedef struct {
    const GLchar *starts[TL_MAX_PIECES];
    GLint lengths[TL_MAX_PIECES];
    tl_shader_file files[TL_MAX_PIECES]; /* what each piece stands in */
    GLsizei count;
    uint64_t hash; /* of the edited files in it; 0 if there are none */
} tl_source;

/* `edited` may be NULL. A wrong #include is left for the compiler to refuse. */
void tl_source_gather(tl_source *source, const tl_shader *shader, const tl_shader_file *edited);

/* Turns a line of the whole text into a line of one file, and returns that file's name. */
const char *tl_source_locate(const tl_source *source, int *line);
