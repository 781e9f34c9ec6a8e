/* An OpenGL ES 3 context with no display, through EGL. */
#pragma once

#include "base/error.h"

#include <stdint.h>

bool headless_open(tl_error *error);
void headless_close(void);

/* Binds a new multisampled framebuffer of this size. */
void headless_begin(int width, int height);
/* Copies the framebuffer to `pixels`, as RGBA rows from the bottom up, and then frees it. */
bool headless_read(int width, int height, uint8_t *pixels, tl_error *error);
