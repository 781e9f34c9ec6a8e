/* Assembles a shader's source from a file of shaders_es/ and the files that it includes.
 * glShaderSource takes a list of pieces, so no text is copied. */
#pragma once

#include "render/gl/shaders.h"

#include <GLES3/gl3.h>
#include <stdint.h>

/* A text that replaces the built-in file of the same name. A list of these ends with a NULL name.
 */
typedef struct {
    const char *name, *text;
} tl_shader_file;

enum { TL_MAX_PIECES = 64 };

typedef struct {
    const GLchar *starts[TL_MAX_PIECES];
    GLint lengths[TL_MAX_PIECES];
    tl_shader_file files[TL_MAX_PIECES]; /* the file that each piece comes from */
    GLsizei count;
    uint64_t hash; /* of the edited files in it; 0 if there are none */
} tl_source;

/* `edited` may be NULL. An #include that cannot be resolved stays in the text, so that the compiler
 * reports it. */
void tl_source_gather(tl_source *source, const tl_shader *shader, const tl_shader_file *edited);

/* Converts a line number in the assembled text to one in its own file, and returns that file's
 * name. */
const char *tl_source_locate(const tl_source *source, int *line);
