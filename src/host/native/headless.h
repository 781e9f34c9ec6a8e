/* An OpenGL ES 3 context with no display, through EGL. */
#pragma once

#include "base/error.h"

#include <stdint.h>

bool headless_open(tl_error *error);
void headless_close(void);

/* headless_begin binds a new multisampled framebuffer. headless_read returns its pixels as RGBA
 * rows from the bottom up, and frees the framebuffer. */
void headless_begin(int width, int height);
bool headless_read(int width, int height, uint8_t *pixels, tl_error *error);
