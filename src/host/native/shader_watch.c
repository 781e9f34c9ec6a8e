#include "host/native/shader_watch.h"

#include "host/native/files.h"
#include "host/native/graphics.h"
#include "render/assets.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHADER_BYTES = 1 << 20 };

extern const char tl_shader_folder[]; /* from tools/shaders.cmake */

/* An editor's backups and locks are not. */
static bool is_shader(const char *name) {
    const char *suffix = strrchr(name, '.');
    return *name != '.' && suffix &&
           (strcmp(suffix, ".vert") == 0 || strcmp(suffix, ".frag") == 0 ||
            strcmp(suffix, ".glsl") == 0);
}

static const char *text_in(const shader_set *set, const char *name) {
    for (int i = 0; i < set->count; i++)
        if (strcmp(set->files[i].name, name) == 0)
            return set->files[i].text;
    return NULL;
}

static void empty(shader_set *set) {
    for (int i = 0; i < set->count; i++)
        free((void *)set->files[i].name); /* its text is in the same block */
    *set = (shader_set){0};
}

/* A file that cannot be read counts as an empty one. */
static void add_file(shader_set *set, const char *directory, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    size_t size = 0;
    uint8_t *bytes = read_file(path, MAX_SHADER_BYTES, &size, &(tl_error){0});
    size_t name_size = strlen(name) + 1;
    char *block = set->count < MAX_SHADER_FILES ? calloc(1, name_size + size + 1) : NULL;
    if (block) {
        memcpy(block, name, name_size);
        if (bytes)
            memcpy(block + name_size, bytes, size);
        set->files[set->count++] = (tl_shader_file){block, block + name_size};
    }
    free(bytes);
}

/* With the files of `before` that have gone. False if there is no such folder. */
static bool read_set(shader_set *set, const char *directory, const shader_set *before) {
    DIR *listing = opendir(directory);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (is_shader(entry->d_name))
            add_file(set, directory, entry->d_name);
    for (int i = 0; i < before->count; i++)
        if (!text_in(set, before->files[i].name))
            add_file(set, directory, before->files[i].name);
    return listing && closedir(listing) == 0;
}

static bool are_same(const shader_set *a, const shader_set *b) {
    for (int i = 0; i < a->count; i++) {
        const char *other = text_in(b, a->files[i].name);
        if (!other || strcmp(other, a->files[i].text) != 0)
            return false;
    }
    return a->count == b->count;
}

static void print_faults(const shader_watch *watch, const tl_error *error) {
    for (const char *line = error->message; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        fprintf(stderr, "%s/%.*s\n", watch->folder, length, line);
        line += length;
    }
}

bool start_watch(shader_watch *watch, tl_renderer *renderer, const char *path, tl_error *error) {
    watch->renderer = renderer;
    watch->running = watch->latest = &watch->sets[0];
    watch->folder = path ? path : tl_shader_folder;
    if (!read_set(watch->running, watch->folder, &watch->sets[1])) {
        watch->folder = NULL;
        if (path)
            return tl_fail(error, "shaders: %s is not a folder. Check the path.",
                           tl_quote(path).text);
    }
    watch->edits = tl_edits_create(renderer, watch->running->files);
    return watch->edits || tl_fail(error, "out of memory.");
}

void end_watch(shader_watch *watch) {
    tl_edits_destroy(watch->edits);
    empty(&watch->sets[0]);
    empty(&watch->sets[1]);
}

/* Comparing texts needs no file times, which are coarse, and no call that only one system has. */
bool look_for_saves(shader_watch *watch, double now_s) {
    if (!watch->folder || now_s - watch->looked_at_s < SHADER_LOOK_INTERVAL_S / 2)
        return false;
    watch->looked_at_s = now_s;
    shader_set found = {0};
    read_set(&found, watch->folder, watch->latest);
    if (are_same(&found, watch->latest)) {
        empty(&found);
        return false;
    }
    watch->latest = &watch->sets[watch->running == &watch->sets[0]];
    empty(watch->latest);
    *watch->latest = found;
    tl_error error;
    if (!tl_edits_try(watch->edits, watch->latest->files, &error)) {
        print_faults(watch, &error);
        return false;
    }
    watch->running = watch->latest;
    fprintf(stderr, "Reloaded the shaders.\n");
    return true;
}

bool draw_watched(shader_watch *watch, const tl_frame *frame, tl_target target, invocation *call) {
    for (;;) {
        tl_render_stats stats;
        tl_error fault;
        tl_edits_begin_frame(watch->edits);
        bool ok = tl_render(watch->renderer, frame, target, &stats, &call->error);
        int news = tl_edits_end_frame(watch->edits, &fault);
        if (news & TL_EDITS_FAILED)
            print_faults(watch, &fault);
        if (!ok || !(news & TL_EDITS_STALE))
            return ok;
        tl_release_assets(watch->renderer, target.owner);
        if (!load_assets(watch->renderer, frame, call))
            return false;
    }
}
