/* Shader programs from the files of shaders_es/, each built when it is first used.
 *
 * A file has no #version line, and may have lines of the form #include "name". The samplers u_map,
 * u_lights_map and u_water_map read texture units 0, 1 and 2, and the block Frame binding 0. */
#pragma once

#include "base/error.h"
#include "render/gl/shader_source.h"

#include <GLES3/gl3.h>

enum { TL_MAX_PROGRAMS = 64, TL_MAX_UNIFORMS = 32 };

typedef struct {
    const tl_shader *vertex, *fragment;
    GLuint id;
    bool is_set_up; /* for a user that has more to bind than the above */
    /* Looking up a location is a call into the driver, so each is kept. */
    const char *uniform_names[TL_MAX_UNIFORMS];
    GLint uniform_locations[TL_MAX_UNIFORMS];
} tl_program;

typedef struct {
    tl_program all[TL_MAX_PROGRAMS];
    tl_program *current;
    struct tl_edits *edits; /* of the view that is being drawn, or NULL; see edits.h */
    tl_error error;         /* empty until a program fails */
} tl_programs;

/* From the vertex stage and the fragment stage. On failure it is 0, and the error has lines of
 * FILE:LINE: MESSAGE. */
GLuint tl_link_program(const tl_source sources[2], tl_error *error);

/* False if it does not compile. */
bool tl_use_program(tl_programs *programs, const tl_shader *vertex, const tl_shader *fragment);

/* The location of a uniform in the program in use. Its name must be a string constant. */
GLint tl_uniform(tl_programs *programs, const char *name);

void tl_programs_destroy(tl_programs *programs);
