/* A picture that is drawn out of sight, to be shown later. Start from {0}. */
#pragma once

#include "render/renderer.h"

typedef struct {
    unsigned framebuffers[2], renderbuffers[2], texture;
    int width, height;
} tl_offstage;

/* What is rendered between these two goes into it. They leave the default framebuffer bound. */
void tl_offstage_begin(tl_offstage *stage, int width, int height);
void tl_offstage_end(const tl_offstage *stage);

/* Stretches it over a picture of this size. */
void tl_offstage_show(tl_renderer *renderer, const tl_offstage *stage, int width, int height);

void tl_offstage_free(tl_offstage *stage);
