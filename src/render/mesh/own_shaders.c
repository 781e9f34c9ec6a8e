#include "render/mesh/own_shaders.h"

#include "base/scan.h"
#include "render/gl/program.h"

#include <stdio.h>
#include <string.h>

/* The names of the two texts in the compiler's messages. */
static const char *const stage_names[2] = {"vertex", "fragment"};

enum { DECLARATIONS_SIZE = 4096 };

static void append(tl_source *source, const char *name, const char *text) {
    source->files[source->count] = (tl_shader_file){name, text};
    source->starts[source->count] = text;
    source->lengths[source->count++] = (GLint)strlen(text);
    source->hash = 1; /* This marks the shader as edited, so a linker error names it. */
}

/* Whether the text uses a name, and does not declare it as a uniform itself. */
static bool needs_declaration(const char *text, const char *name) {
    const char *first = tl_find_glsl_name(text, name);
    for (const char *at = tl_find_glsl_name(text, "uniform"); at && first;
         at = tl_find_glsl_name(at + 1, "uniform")) {
        const char *later = tl_find_glsl_name(at, name);
        if (later && later < at + strcspn(at, ";\n"))
            return false;
    }
    return first != NULL;
}

/* Only the inputs that the text uses are declared, because GLSL may reserve the others' names. */
static void declare_uniforms(const tl_mesh_world *world, const char *text, char *out) {
    static const char *const types[] = {"bool", "float", "vec2", "vec3", "highp int"};
    char *end = out + DECLARATIONS_SIZE;
    *out = '\0';
    for (int i = 0; i < world->uniform_count; i++) {
        const tl_own_uniform *uniform = &world->uniforms[i];
        if (needs_declaration(text, uniform->name))
            snprintf(out, (size_t)(end - out), "uniform %s %s;\n", types[uniform->type],
                     uniform->name);
        out += strlen(out);
    }
}

/* Turns the first line of a log, FILE:LINE: MESSAGE, into an error at the user's line. */
static void locate_error(const tl_own_program *own, const char *log, tl_error *error) {
    int stage =
        !own->texts[0] || (own->texts[1] && !strstr(log, ".vert:") && !strstr(log, "vertex:"));
    int line = 1;
    const char *at = log;
    bool is_in_text = tl_scan_word(&at, stage_names[stage]);
    at += strcspn(at, ":");
    at += *at == ':';
    tl_scan_digits(&at, 1, 9, &line);
    at += strspn(at, ": ");
    tl_scan_word(&at, "error: ");
    tl_fail(error, "line %d: in the %s shader: %.*s",
            own->lines[stage] + (is_in_text ? line - 1 : 0), stage_names[stage],
            (int)strcspn(at, "\n"), at);
}

unsigned tl_link_own_program(const tl_mesh_world *world, int index, tl_error *error) {
    static const tl_shader *const built_in[2] = {&tl_shape_vert, &tl_shape_frag};
    static const tl_shader *const preludes[2] = {&tl_own_vert, &tl_own_frag};
    const tl_own_program *own = &world->programs[index];
    tl_source sources[2];
    char declarations[2][DECLARATIONS_SIZE];
    for (int stage = 0; stage < 2; stage++) {
        const char *text = own->texts[stage];
        tl_source_gather(&sources[stage], (text ? preludes : built_in)[stage], NULL);
        if (!text)
            continue;
        declare_uniforms(world, text, declarations[stage]);
        append(&sources[stage], preludes[stage]->name, declarations[stage]);
        append(&sources[stage], stage_names[stage], text);
    }
    tl_error log = {""};
    GLuint program = tl_link_program(sources, &log);
    if (!program)
        locate_error(own, log.message, error);
    return program;
}

bool tl_check_own_shaders(const tl_frame *frame, tl_error *error) {
    for (int i = 0; frame->meshes && i < frame->meshes->world->program_count; i++) {
        GLuint program = tl_link_own_program(frame->meshes->world, i, error);
        if (!program)
            return false;
        glDeleteProgram(program);
    }
    return true;
}
