#include "render/mesh/own_shaders.h"

#include "base/scan.h"
#include "render/gl/program.h"

#include <stdio.h>
#include <string.h>

/* The names of the two texts in the compiler's messages. */
static const char *const stage_names[2] = {"vertex", "fragment"};

/* The names of the declarations of their uniforms. */
static const char *const declarations_names[2] = {"vertex-inputs", "fragment-inputs"};

enum { DECLARATIONS_SIZE = 4096 };

static void append(tl_source *source, const char *name, const char *text) {
    source->files[source->count] = (tl_shader_file){name, text};
    source->starts[source->count] = text;
    source->lengths[source->count++] = (GLint)strlen(text);
    source->hash = 1; /* This marks the shader as edited, so a linker error names it. */
}

/* Whether the text uses a name as a value, and does not declare it as a uniform itself. */
static bool needs_declaration(const char *text, const char *name) {
    bool is_used = tl_glsl_uses_of(text, name) & TL_GLSL_VALUE;
    for (const char *at = tl_find_glsl_name(text, "uniform"); at && is_used;
         at = tl_find_glsl_name(at + 1, "uniform")) {
        const char *later = tl_find_glsl_name(at, name);
        if (later && later < at + strcspn(at, ";\n"))
            return false;
    }
    return is_used;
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

/* Returns the name of an input that GLSL cannot use, or NULL. Either the text also calls a function
 * of that name, or the compiler has refused the declaration on `refused_line`, if that is not 0. */
static const char *find_clash(const tl_mesh_world *world, const char *text, int refused_line) {
    for (int i = 0, line = 0; text && i < world->uniform_count; i++) {
        const char *name = world->uniforms[i].name;
        if (needs_declaration(text, name) &&
            (++line == refused_line || tl_glsl_uses_of(text, name) & TL_GLSL_CALL))
            return name;
    }
    return NULL;
}

/* Turns the first line of a log, FILE:LINE: MESSAGE, into an error at the user's line. */
static void locate_error(const tl_mesh_world *world, const tl_own_program *own, const char *log,
                         tl_error *error) {
    int stage = !own->texts[0] || (own->texts[1] && !strstr(log, ".vert:") &&
                                   !strstr(log, "vertex:") && !strstr(log, declarations_names[0]));
    int line = 1;
    const char *at = log;
    bool is_in_declarations = strstr(log, declarations_names[stage]) == log;
    bool is_in_text = !is_in_declarations && tl_scan_word(&at, stage_names[stage]);
    at += strcspn(at, ":");
    at += *at == ':';
    tl_scan_digits(&at, 1, 9, &line);
    at += strspn(at, ": ");
    tl_scan_word(&at, "error: ");
    tl_fail(error, "line %d: in the %s shader: %.*s",
            own->lines[stage] + (is_in_text ? line - 1 : 0), stage_names[stage],
            (int)strcspn(at, "\n"), at);
    const char *clash = find_clash(world, own->texts[stage], is_in_declarations ? line : 0);
    if (clash)
        tl_fail_more(error, ". The name %s has another meaning in GLSL, so rename that input.",
                     tl_quote(clash).text);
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
        append(&sources[stage], declarations_names[stage], declarations[stage]);
        append(&sources[stage], stage_names[stage], text);
    }
    tl_error log = {""};
    GLuint program = tl_link_program(sources, &log);
    if (!program)
        locate_error(world, own, log.message, error);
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
