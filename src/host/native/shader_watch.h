/* Hot reloading of shaders: draws with the shader files of a folder and its subfolders, and reads
 * them again when one is saved. Compile errors go to standard error, and the last good programs
 * stay in use. */
#pragma once

#include "host/native/command.h"
#include "render/gl/shader_edits.h"

#define SHADER_LOOK_INTERVAL_S 0.2

enum { MAX_SHADER_FILES = 256 };

typedef struct {
    tl_shader_file files[MAX_SHADER_FILES + 1];
    char *paths[MAX_SHADER_FILES]; /* each allocation also holds the file's name and text */
    int count;
} shader_set;

typedef struct {
    const char *folder; /* NULL if there is none to watch */
    tl_renderer *renderer;
    tl_edits *edits;
    shader_set sets[2];
    shader_set *running, *latest; /* these differ while the latest files do not compile */
    double looked_at_s;
} shader_watch;

/* If `path` is NULL, this watches the shaders_es/ that the program was built from, if it still
 * exists. Initialise `watch` with zeros first. */
bool start_watch(shader_watch *watch, tl_renderer *renderer, const char *path, tl_error *error);
void end_watch(shader_watch *watch);

/* Returns true if the programs have changed. It is cheap enough to call for every frame. */
bool look_for_saves(shader_watch *watch, double now_s);

/* Call this instead of tl_render. */
bool draw_watched(shader_watch *watch, const tl_frame *frame, tl_target target, invocation *call);
