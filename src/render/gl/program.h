/* Compiles and links shader programs from the files of shaders_es/, each on its first use.
 *
 * A file has no #version line. A .vert or .frag file may have lines of the form #include "name",
 * but an included file may not. The samplers u_map, u_lights_map, u_water_map, u_tint_map and
 * u_snow_map read texture units 0 to 4. The uniform block Frame is at binding point 0. */
#pragma once

#include "base/error.h"
#include "render/gl/shader_source.h"

#include <GLES3/gl3.h>

enum { TL_MAX_PROGRAMS = 64, TL_MAX_UNIFORMS = 32 };

typedef struct {
    const tl_shader *vertex, *fragment;
    GLuint id;
    GLuint pending_shaders[2]; /* These are 0 once the driver's result has been checked. */
    /* Whether a pass has assigned the program's extra samplers and uniform blocks. */
    bool is_set_up;
    /* A cache of uniform locations, because each lookup is a call into the driver. */
    const char *uniform_names[TL_MAX_UNIFORMS];
    GLint uniform_locations[TL_MAX_UNIFORMS];
} tl_program;

typedef struct {
    tl_program all[TL_MAX_PROGRAMS];
    /* `edits` holds the current view's edited shaders, or is NULL. `find_edited` returns the
     * edited version of a program, or NULL if none of the program's files is edited.
     * shader_edits.c sets both members. */
    struct tl_edits *edits;
    tl_program *(*find_edited)(struct tl_edits *edits, const tl_shader *vertex,
                               const tl_shader *fragment);
    bool only_compiles; /* see tl_compile_ahead */
    tl_error error;     /* empty until a program fails */
} tl_programs;

/* Builds a program from a vertex shader and a fragment shader. On failure it returns 0, and the
 * error has lines of the form FILE:LINE: MESSAGE. */
GLuint tl_link_program(const tl_source sources[2], tl_error *error);

/* Builds the program on its first use. Its id is 0 if it does not compile. */
tl_program *tl_find_program(tl_programs *programs, const tl_shader *vertex,
                            const tl_shader *fragment);
