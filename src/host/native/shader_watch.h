/* Hot reloading of shaders. The window draws with the shader files of a folder and its
 * subfolders, and reads the files again whenever the user saves one. Compile errors go to
 * standard error, and the last working programs stay in use. */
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
    const char *folder; /* NULL if no folder is being watched */
    tl_renderer *renderer;
    tl_edits *edits;
    shader_set sets[2];
    shader_set *running, *latest; /* the two differ while the latest files do not compile */
    double looked_at_s;
} shader_watch;

/* Starts watching the folder `path`. If `path` is NULL, it watches the shaders_es/ folder that
 * the program was built from, if that folder still exists. Initialise `watch` with zeros first. */
bool start_watch(shader_watch *watch, tl_renderer *renderer, const char *path, tl_error *error);
void end_watch(shader_watch *watch);

/* Reloads the shaders if a file has been saved, and returns true if the programs have changed.
 * The function is cheap enough to call for every frame. */
bool look_for_saves(shader_watch *watch, double now_s);

/* Draws a frame with the watched shaders. Call this function instead of tl_render. */
bool draw_watched(shader_watch *watch, const tl_frame *frame, tl_target target, invocation *call);
