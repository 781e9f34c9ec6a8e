/* Draws frame descriptions with OpenGL ES 3.0 or WebGL 2. The host makes the context, keeps it
 * current, and reads the files. One renderer serves any number of views. */
#pragma once

#include "base/error.h"
#include "scenes/frame.h"

typedef struct tl_renderer tl_renderer;

/* NULL if out of memory. */
tl_renderer *tl_renderer_create(void);
void tl_renderer_destroy(tl_renderer *renderer);

typedef struct {
    int width, height;  /* device pixels, from the bound framebuffer's lower left corner */
    double pixel_ratio; /* device pixels in a CSS pixel */
    const void *owner;  /* whose files the frame's parameters name; see render/assets.h */
    struct {
        float width, height;
    } covered;       /* shares of the picture, at its top right, that the host's buttons lie over */
    bool is_hurried; /* what is slow to prepare may be left for the next frames */
} tl_target;

typedef struct {
    int draw_calls, triangles;
    int is_unfinished; /* something was left so */
} tl_render_stats;

/* Allocates nothing. An asset that has not arrived is left out. False if a shader failed. */
bool tl_render(tl_renderer *renderer, const tl_frame *frame, tl_target target,
               tl_render_stats *stats, tl_error *error);
