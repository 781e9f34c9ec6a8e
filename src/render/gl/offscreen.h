/* A picture that is drawn out of sight, to be shown later. Start from {0}. */
#pragma once

#include "render/gl/target.h"

typedef struct {
    unsigned framebuffers[2], renderbuffers[2], texture;
    int width, height;
} tl_offscreen;

/* What is rendered between these two goes into it. They leave the default framebuffer bound. */
void tl_offscreen_begin(tl_offscreen *stage, int width, int height);
void tl_offscreen_end(const tl_offscreen *stage);

/* Stretches it over a picture of this size. */
void tl_offscreen_show(tl_renderer *renderer, const tl_offscreen *stage, int width, int height);

void tl_offscreen_free(tl_offscreen *stage);
