#include "render/program.h"

#include <assert.h>
#include <string.h>

enum { MOST_PIECES = 32 };

/* glShaderSource joins pieces of text, so an #include needs no copying. */
typedef struct {
    const GLchar *starts[MOST_PIECES];
    GLint lengths[MOST_PIECES];
    GLsizei count;
} source;

static void add_piece(source *text, const char *start, size_t length) {
    assert(text->count < MOST_PIECES);
    text->starts[text->count] = start;
    text->lengths[text->count++] = (GLint)length;
}

static GLuint compile(GLenum type, const tl_shader *file) {
    static const char prelude[] = "#version 300 es\nprecision highp float;\n";
    static const char directive[] = "#include \"";
    source text = {0};
    add_piece(&text, prelude, strlen(prelude));
    const char *rest = file->text;
    const tl_shader *const *includes = file->includes;
    for (const char *at = strstr(rest, directive); at; at = strstr(rest, directive)) {
        const char *name = at + strlen(directive);
        size_t length = strcspn(name, "\"");
        const char *included = (*includes++)->text;
        add_piece(&text, rest, (size_t)(at - rest));
        add_piece(&text, included, strlen(included));
        rest = name + length + 1;
    }
    add_piece(&text, rest, strlen(rest));

    GLuint shader = glCreateShader(type);
    glShaderSource(shader, text.count, text.starts, text.lengths);
    glCompileShader(shader);
    return shader;
}

static void report(GLuint program, const GLuint shaders[2], const char *file, tl_error *error) {
    char log[384] = "";
    for (int i = 0; i < 2 && !*log; i++)
        glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
    if (!*log)
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    tl_fail(error, "The graphics driver refused the program of %s: %s", file, log);
}

static GLuint build(const tl_shader *vertex, const tl_shader *fragment, tl_error *error) {
    static const char *const samplers[] = {"u_map", "u_lights_map", "u_water_map"};
    const GLuint shaders[] = {compile(GL_VERTEX_SHADER, vertex),
                              compile(GL_FRAGMENT_SHADER, fragment)};
    GLuint program = glCreateProgram();
    glAttachShader(program, shaders[0]);
    glAttachShader(program, shaders[1]);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        report(program, shaders, fragment->name, error);
    glDeleteShader(shaders[0]);
    glDeleteShader(shaders[1]);
    if (!linked) {
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    for (int unit = 0; unit < TL_COUNT(samplers); unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return program; /* its one block is at binding 0 from the start */
}

bool tl_use_program(tl_programs *programs, const tl_shader *vertex, const tl_shader *fragment) {
    tl_program *program = programs->all;
    while (program->fragment && (program->fragment != fragment || program->vertex != vertex))
        program++;
    assert(program < programs->all + TL_MOST_PROGRAMS - 1);
    if (!program->fragment) {
        program->vertex = vertex;
        program->fragment = fragment;
        program->id = build(vertex, fragment, &programs->error);
    }
    programs->current = program;
    glUseProgram(program->id);
    return program->id != 0;
}

GLint tl_uniform(tl_programs *programs, const char *name) {
    tl_program *program = programs->current;
    int i = 0;
    while (program->uniform_names[i] && strcmp(program->uniform_names[i], name) != 0)
        i++;
    assert(i < TL_MOST_UNIFORMS - 1);
    if (!program->uniform_names[i]) {
        program->uniform_names[i] = name;
        program->uniform_locations[i] = glGetUniformLocation(program->id, name);
    }
    return program->uniform_locations[i];
}

void tl_programs_destroy(tl_programs *programs) {
    for (tl_program *program = programs->all; program->fragment; program++)
        glDeleteProgram(program->id);
}
