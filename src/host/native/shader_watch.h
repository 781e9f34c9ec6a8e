/* Draws with the shader files of a folder, and reads them again when one is saved. What does not
 * compile is reported on standard error, and the last good programs stay. */
#pragma once

#include "host/native/command.h"
#include "render/gl/shader_edits.h"

#define SHADER_LOOK_INTERVAL_S 0.2

enum { MAX_SHADER_FILES = 256 };

typedef struct {
    tl_shader_file files[MAX_SHADER_FILES + 1];
    int count;
} shader_set;

typedef struct {
    const char *folder; /* NULL if there is none to watch */
    tl_renderer *renderer;
    tl_edits *edits;
    shader_set sets[2];
    shader_set *running, *latest; /* they differ while the files are wrong */
    double looked_at_s;
} shader_watch;

/* Given no folder, it takes the shaders_es/ that the program was built from, if that is still
 * there. `watch` starts as zeros. */
bool start_watch(shader_watch *watch, tl_renderer *renderer, const char *path, tl_error *error);
void end_watch(shader_watch *watch);

/* Whether the programs have changed. It may be called for every frame. */
bool look_for_saves(shader_watch *watch, double now_s);

/* In place of tl_render. */
bool draw_watched(shader_watch *watch, const tl_frame *frame, tl_target target, invocation *call);
