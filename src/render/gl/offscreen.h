/* An offscreen, multisampled framebuffer whose picture is shown later. Initialise it with {0}. */
#pragma once

#include "render/gl/target.h"

/* The indices of the two framebuffers. The multisampled framebuffer is resolved into the
 * single-sampled framebuffer, whose texture can be read. */
enum { TL_SAMPLED, TL_RESOLVED };

typedef struct {
    unsigned framebuffers[2], renderbuffers[2], texture;
    int width, height;
} tl_offscreen;

/* Binds the multisampled framebuffer for drawing. It is created anew if the size has changed. */
void tl_offscreen_begin(tl_offscreen *offscreen, int width, int height);
/* Resolves what was drawn into the texture, and binds the default framebuffer. */
void tl_offscreen_end(const tl_offscreen *offscreen);

/* Draws the framebuffer's picture, scaled to a viewport of this size. */
void tl_offscreen_show(tl_renderer *renderer, const tl_offscreen *offscreen, int width, int height);

void tl_offscreen_free(tl_offscreen *offscreen);
