#include "host/native/shader_watch.h"

#include "host/native/files.h"
#include "host/native/graphics.h"
#include "render/assets.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHADER_BYTES = 1 << 20 };

/* The path of shaders_es/ when the program was built. tools/shaders.cmake defines it. */
extern const char tl_shader_folder[];

/* Returns true for the name of a shader file. The test excludes the backup and lock files of text
 * editors, such as sun.frag~ and .#sun.frag. */
static bool is_shader(const char *name) {
    const char *suffix = strrchr(name, '.');
    return *name != '.' && suffix &&
           (strcmp(suffix, ".vert") == 0 || strcmp(suffix, ".frag") == 0 ||
            strcmp(suffix, ".glsl") == 0);
}

/* Returns the index of the file with this name, or −1. */
static int find_file(const shader_set *set, const char *name, size_t length) {
    for (int i = 0; i < set->count; i++)
        if (strncmp(set->files[i].name, name, length) == 0 && !set->files[i].name[length])
            return i;
    return -1;
}

static void empty(shader_set *set) {
    for (int i = 0; i < set->count; i++)
        free(set->paths[i]);
    *set = (shader_set){0};
}

/* Adds a shader file, unless the set is full or already has a file of the same name. Other kinds of
 * file are ignored. An unreadable file counts as empty. */
static void add_file(shader_set *set, const char *path) {
    const char *name = strrchr(path, '/') + 1;
    if (!is_shader(name) || find_file(set, name, strlen(name)) >= 0 ||
        set->count == MAX_SHADER_FILES)
        return;
    size_t size = 0;
    uint8_t *bytes = read_file(path, MAX_SHADER_BYTES, &size, &(tl_error){0});
    size_t path_size = strlen(path) + 1;
    char *block = calloc(1, path_size + size + 1);
    if (block) {
        memcpy(block, path, path_size);
        if (bytes)
            memcpy(block + path_size, bytes, size);
        set->paths[set->count] = block;
        set->files[set->count++] = (tl_shader_file){block + (name - path), block + path_size};
    }
    free(bytes);
}

/* Calls `add` for each entry of a folder, except hidden entries. Returns false if `directory` is
 * not a folder. */
static bool add_entries(shader_set *set, const char *directory,
                        void (*add)(shader_set *set, const char *path)) {
    DIR *listing = opendir(directory);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char path[4096];
        if (*entry->d_name != '.' &&
            snprintf(path, sizeof path, "%s/%s", directory, entry->d_name) < (int)sizeof path)
            add(set, path);
    }
    return listing && closedir(listing) == 0;
}

static void add_subfolder(shader_set *set, const char *path) {
    add_entries(set, path, add_file);
}

/* Reads the shader files of a folder and then of its subfolders, so a file in the top folder
 * takes priority over a file of the same name in a subfolder. A file that is in `before` but has
 * since been deleted is added as an empty file. Returns false if the folder does not exist. */
static bool read_set(shader_set *set, const char *directory, const shader_set *before) {
    bool exists =
        add_entries(set, directory, add_file) && add_entries(set, directory, add_subfolder);
    for (int i = 0; i < before->count; i++)
        add_file(set, before->paths[i]);
    return exists;
}

static bool are_same(const shader_set *a, const shader_set *b) {
    for (int i = 0; i < a->count; i++) {
        int other = find_file(b, a->files[i].name, strlen(a->files[i].name));
        if (other < 0 || strcmp(b->files[other].text, a->files[i].text) != 0)
            return false;
    }
    return a->count == b->count;
}

/* Prints lines of FILE:LINE: MESSAGE, with the full path of each file. */
static void print_faults(const shader_watch *watch, const tl_error *error) {
    for (const char *line = error->message; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        int file = find_file(watch->latest, line, strcspn(line, ":\n"));
        const char *path = file < 0 ? "" : watch->latest->paths[file];
        int folder_length = file < 0 ? 0 : (int)(watch->latest->files[file].name - path);
        fprintf(stderr, "%.*s%.*s\n", folder_length, path, length, line);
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

/* Changes are found by comparing the files' texts, because modification times are too coarse and
 * change notifications are not portable. */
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
        int flags = tl_edits_end_frame(watch->edits, &fault);
        if (flags & TL_EDITS_FAILED)
            print_faults(watch, &fault);
        if (!ok || !(flags & TL_EDITS_STALE))
            return ok;
        tl_release_assets(watch->renderer, target.owner);
        if (!load_assets(watch->renderer, frame, call))
            return false;
    }
}
