#include "render/gl/shader_source.h"

#include <stdbool.h>
#include <string.h>

static bool is_named(const char *name, const char *wanted, size_t length) {
    return strncmp(name, wanted, length) == 0 && !name[length];
}

/* If there is an edited file of this name, stores it in `file` and adds its text to the hash
 * (FNV-1a). */
static void take_edit(tl_source *source, const tl_shader_file *edited, const char *name,
                      size_t length, tl_shader_file *file) {
    while (edited && edited->name && !is_named(edited->name, name, length))
        edited++;
    if (!edited || !edited->name)
        return;
    *file = *edited;
    source->hash++; /* so that an empty edited file also changes the hash */
    for (const char *c = file->text; *c; c++)
        source->hash = (source->hash ^ (uint8_t)*c) * 0x100000001b3U;
}

static tl_shader_file embedded_include(const tl_shader *shader, const char *name, size_t length) {
    for (const tl_shader *const *included = shader->includes; *included; included++)
        if (is_named((*included)->name, name, length))
            return (tl_shader_file){(*included)->name, (*included)->text};
    return (tl_shader_file){0};
}

static void add(tl_source *source, tl_shader_file file, const char *start, const char *end) {
    source->files[source->count] = file;
    source->starts[source->count] = start;
    source->lengths[source->count++] = (GLint)(end ? (size_t)(end - start) : strlen(start));
}

void tl_source_gather(tl_source *source, const tl_shader *shader, const tl_shader_file *edited) {
    static const char prelude[] = "#version 300 es\nprecision highp float;\n";
    static const char directive[] = "#include \"";
    source->count = 0;
    source->hash = 0;
    tl_shader_file file = {shader->name, shader->text};
    take_edit(source, edited, file.name, strlen(file.name), &file);
    add(source, (tl_shader_file){file.name, prelude}, prelude, NULL);
    const char *rest = file.text;
    for (const char *at = rest; *at && source->count < TL_MAX_PIECES - 2; at += strcspn(at, "\n")) {
        while (*at == '\n' || *at == ' ' || *at == '\t')
            at++;
        if (strncmp(at, directive, strlen(directive)) != 0)
            continue;
        const char *name = at + strlen(directive);
        size_t length = strcspn(name, "\"\n");
        tl_shader_file included = embedded_include(shader, name, length);
        take_edit(source, edited, name, length, &included);
        if (!included.text || name[length] != '"')
            continue;
        add(source, file, rest, at);
        add(source, included, included.text, NULL);
        rest = name + length + 1;
    }
    add(source, file, rest, NULL);
}

const char *tl_source_locate(const tl_source *source, int *line) {
    /* Find the first character of the line, or the end of the text. */
    int piece = 0;
    const char *at = source->starts[0];
    for (int breaks = *line - 1;; breaks -= *at++ == '\n') {
        while (at == source->starts[piece] + source->lengths[piece] && piece + 1 < source->count)
            at = source->starts[++piece];
        if (breaks <= 0 || !*at)
            break;
    }
    *line = 1;
    for (const char *c = source->files[piece].text; c < at; c++)
        *line += *c == '\n';
    return source->files[piece].name;
}
