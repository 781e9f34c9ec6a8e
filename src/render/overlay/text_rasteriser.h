/* The host draws the text of labels, so that any script works: a page with Canvas 2D, and the
 * native program with Pango. Each host defines these two functions. Text is UTF-8, and `size` is
 * the font's size in pixels. */
#pragma once

#include <stdint.h>

/* How far the pen moves on, in pixels. */
float tl_host_text_width(const char *text, int size);

/* Fills `coverage` with a byte for each pixel, from the top row down: 0 outside the letters and 255
 * inside. The pen starts at column `left`, on the baseline. */
void tl_host_draw_text(const char *text, int size, int left, int baseline, int width, int height,
                       uint8_t *coverage);
