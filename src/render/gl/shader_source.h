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
    uint64_t hash; /* the hash of the edited files in this source, or 0 if there are none */
} tl_source;

/* Collects the pieces of a shader's source. `edited` lists files that replace built-in files,
 * and may be NULL. An #include that cannot be resolved stays in the text, so that the compiler
 * reports the error. */
void tl_source_gather(tl_source *source, const tl_shader *shader, const tl_shader_file *edited);

/* Converts `*line` from a line number in the assembled text to the line number in the original
 * file. Returns the name of the original file. */
const char *tl_source_locate(const tl_source *source, int *line);
