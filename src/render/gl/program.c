#include "render/gl/program.h"

#include "base/scan.h"

#include <assert.h>
#include <string.h>

static GLuint compile(GLenum type, const tl_source *source) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, source->count, source->starts, source->lengths);
    glCompileShader(shader);
    return shader;
}

/* Rewrites a driver's log as lines of FILE:LINE: MESSAGE. The drivers' lines start with "ERROR:
 * 0:12: " (ANGLE), "0:12(5): " (Mesa) or "0(12) : " (NVIDIA). */
static void reformat_log(const char *log, const tl_source *source, tl_error *error) {
    for (const char *c = log; *c; c += *c == '\n') {
        int line = 1;
        tl_scan_word(&c, "error: ");
        if ((tl_scan_word(&c, "0:") || tl_scan_word(&c, "0(")) && tl_scan_digits(&c, 1, 9, &line))
            c += strcspn(c, ":\n");
        while (*c == ':' || *c == ' ')
            c++;
        const char *file = tl_source_locate(source, &line);
        int length = (int)strcspn(c, "\n");
        if (length > 0)
            tl_fail_more(error, "%s:%d: %.*s\n", file, line, length, c);
        c += length;
    }
}

static void report_failure(GLuint program, const GLuint shaders[2], const tl_source sources[2],
                           tl_error *error) {
    char log[1024] = "";
    *error->message = '\0';
    for (int i = 0; i < 2; i++) {
        GLint compiled = GL_FALSE;
        glGetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
            reformat_log(log, &sources[i], error);
            return;
        }
    }
    /* A linker error has no line number. It is reported for the vertex shader if only that shader
     * is edited, because the fault is then most likely there, and otherwise for the fragment
     * shader. */
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    reformat_log(log, &sources[sources[1].hash || !sources[0].hash], error);
}

/* Hands the sources to the driver, which may compile and link them in the background. */
static GLuint begin_link(const tl_source sources[2], GLuint shaders[2]) {
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        shaders[i] = compile(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER, &sources[i]);
        glAttachShader(program, shaders[i]);
    }
    glLinkProgram(program);
    return program;
}

/* Waits for the driver. Returns the program, or 0 if it has failed. */
static GLuint finish_link(GLuint program, const GLuint shaders[2], const tl_source sources[2],
                          tl_error *error) {
    static const char *const samplers[] = {"u_map", "u_lights_map", "u_water_map", "u_tint_map",
                                           "u_snow_map"};
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        report_failure(program, shaders, sources, error);
    glDeleteShader(shaders[0]);
    glDeleteShader(shaders[1]);
    if (!linked) {
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    for (int unit = 0; unit < TL_COUNT(samplers); unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return program; /* the block Frame is at binding point 0 by default */
}

GLuint tl_link_program(const tl_source sources[2], tl_error *error) {
    GLuint shaders[2];
    GLuint program = begin_link(sources, shaders);
    return finish_link(program, shaders, sources, error);
}

static tl_program *embedded_program(tl_programs *programs, const tl_shader *vertex,
                                    const tl_shader *fragment) {
    tl_program *program = programs->all;
    while (program->fragment && (program->fragment != fragment || program->vertex != vertex))
        program++;
    assert(program < programs->all + TL_MAX_PROGRAMS - 1);
    if (program->fragment && !program->pending_shaders[0])
        return program;
    tl_source sources[2];
    tl_source_gather(&sources[0], vertex, NULL);
    tl_source_gather(&sources[1], fragment, NULL);
    if (!program->fragment) {
        *program = (tl_program){vertex, fragment};
        program->id = begin_link(sources, program->pending_shaders);
    }
    if (programs->only_compiles)
        return program;
    program->id = finish_link(program->id, program->pending_shaders, sources, &programs->error);
    program->pending_shaders[0] = program->pending_shaders[1] = 0;
    if (!program->id)
        tl_fail_in(&programs->error, "The graphics driver refused a shader");
    return program;
}

tl_program *tl_find_program(tl_programs *programs, const tl_shader *vertex,
                            const tl_shader *fragment) {
    tl_program *program =
        programs->edits ? programs->find_edited(programs->edits, vertex, fragment) : NULL;
    return program ? program : embedded_program(programs, vertex, fragment);
}
