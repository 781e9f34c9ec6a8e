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

GLuint tl_link_program(const tl_source sources[2], tl_error *error) {
    static const char *const samplers[] = {"u_map", "u_lights_map", "u_water_map", "u_tint_map",
                                           "u_snow_map"};
    const GLuint shaders[] = {compile(GL_VERTEX_SHADER, &sources[0]),
                              compile(GL_FRAGMENT_SHADER, &sources[1])};
    GLuint program = glCreateProgram();
    glAttachShader(program, shaders[0]);
    glAttachShader(program, shaders[1]);
    glLinkProgram(program);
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

static tl_program *embedded_program(tl_programs *programs, const tl_shader *vertex,
                                    const tl_shader *fragment) {
    tl_program *program = programs->all;
    while (program->fragment && (program->fragment != fragment || program->vertex != vertex))
        program++;
    assert(program < programs->all + TL_MAX_PROGRAMS - 1);
    if (!program->fragment) {
        tl_source sources[2];
        tl_source_gather(&sources[0], vertex, NULL);
        tl_source_gather(&sources[1], fragment, NULL);
        *program = (tl_program){vertex, fragment, tl_link_program(sources, &programs->error)};
        if (!program->id)
            tl_fail_in(&programs->error, "The graphics driver refused a shader");
    }
    return program;
}

tl_program *tl_find_program(tl_programs *programs, const tl_shader *vertex,
                            const tl_shader *fragment) {
    tl_program *program =
        programs->edits ? programs->find_edited(programs->edits, vertex, fragment) : NULL;
    return program ? program : embedded_program(programs, vertex, fragment);
}
