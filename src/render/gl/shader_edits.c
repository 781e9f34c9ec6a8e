#include "render/gl/shader_edits.h"

#include "render/gl/context.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    GLuint id; /* 0 if the program's files are unedited or unchanged, or if the build failed */
    uint64_t hash;
} build;

typedef struct {
    tl_program program;
    uint64_t hash;          /* the hash of the edited files that the program was built from */
    build trial;            /* the candidate program, while tl_edits_try runs */
    bool is_used, was_used; /* whether this frame, and the previous frame, used the program */
    bool is_changed;        /* whether it was rebuilt after the view's textures were baked */
} entry;

struct tl_edits {
    tl_programs *shared;
    const tl_shader_file *files;
    tl_error error; /* the error in the current frame, if any */
    int count;
    entry entries[TL_MAX_PROGRAMS];
};

/* Builds an entry's candidate program, unless these files do not change it. */
static bool build_trial(entry *item, const tl_shader_file *files, tl_error *error) {
    tl_source sources[2];
    tl_source_gather(&sources[0], item->program.vertex, files);
    tl_source_gather(&sources[1], item->program.fragment, files);
    item->trial = (build){.hash = 3 * sources[0].hash + sources[1].hash};
    if (item->trial.hash == item->hash || item->trial.hash == 0)
        return true;
    item->trial.id = tl_link_program(sources, error);
    return item->trial.id != 0;
}

static void adopt_trial(entry *item) {
    glDeleteProgram(item->program.id);
    item->program = (tl_program){item->program.vertex, item->program.fragment, item->trial.id};
    item->hash = item->trial.hash;
}

static entry *entry_for(tl_edits *edits, const tl_shader *vertex, const tl_shader *fragment) {
    entry *item = edits->entries;
    for (; item < edits->entries + edits->count; item++)
        if (item->program.vertex == vertex && item->program.fragment == fragment)
            return item;
    assert(edits->count < TL_MAX_PROGRAMS);
    edits->count++;
    item->program.vertex = vertex;
    item->program.fragment = fragment;
    if (build_trial(item, edits->files, &edits->error))
        adopt_trial(item);
    return item;
}

tl_edits *tl_edits_create(tl_renderer *renderer, const tl_shader_file *files) {
    tl_edits *edits = calloc(1, sizeof *edits);
    if (!edits)
        return NULL;
    edits->shared = &renderer->programs;
    edits->files = files;
    /* A view that has already been drawn may have baked textures with any of the shared programs.
     * Track them all, so that editing one of them reports those textures as stale. */
    for (const tl_program *shared = edits->shared->all; !files && shared->fragment; shared++)
        entry_for(edits, shared->vertex, shared->fragment);
    return edits;
}

void tl_edits_destroy(tl_edits *edits) {
    for (int i = 0; edits && i < edits->count; i++)
        glDeleteProgram(edits->entries[i].program.id);
    free(edits);
}

bool tl_edits_try(tl_edits *edits, const tl_shader_file *files, tl_error *error) {
    bool ok = true;
    entry *end = edits->entries;
    while (ok && end < edits->entries + edits->count)
        ok = build_trial(end++, files, error);
    for (entry *item = edits->entries; item < end; item++) {
        if (!ok) {
            glDeleteProgram(item->trial.id);
        } else if (item->trial.hash != item->hash) {
            adopt_trial(item);
            item->is_changed = true;
        }
    }
    if (ok)
        edits->files = files;
    return ok;
}

static tl_program *find_edited(tl_edits *edits, const tl_shader *vertex,
                               const tl_shader *fragment) {
    entry *item = entry_for(edits, vertex, fragment);
    item->is_used = true;
    return item->program.id ? &item->program : NULL;
}

void tl_edits_begin_frame(tl_edits *edits) {
    edits->shared->edits = edits;
    edits->shared->find_edited = find_edited;
    *edits->error.message = '\0';
}

int tl_edits_end_frame(tl_edits *edits, tl_error *error) {
    edits->shared->edits = NULL;
    int flags = 0;
    for (entry *item = edits->entries; item < edits->entries + edits->count; item++) {
        if (item->is_changed && !item->is_used)
            flags |= TL_EDITS_STALE;
        if (item->is_used != item->was_used)
            flags |= TL_EDITS_SWITCHED;
        item->is_changed &= item->is_used;
        item->was_used = item->is_used;
        item->is_used = false;
    }
    if (*edits->error.message) {
        *error = edits->error;
        flags |= TL_EDITS_FAILED;
    }
    return flags;
}

void tl_edits_list(const tl_edits *edits, tl_writer *out) {
    tl_json_open(out, NULL, '[');
    for (const entry *item = edits->entries; item < edits->entries + edits->count; item++) {
        tl_json_open(out, NULL, '[');
        tl_json_string(out, NULL, item->program.vertex->name);
        tl_json_string(out, NULL, item->program.fragment->name);
        tl_json_number(out, NULL, item->was_used);
        tl_json_close(out, ']');
    }
    tl_json_close(out, ']');
}
