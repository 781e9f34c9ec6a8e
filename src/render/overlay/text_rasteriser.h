/* The host rasterises the text of labels, so that every writing system works. A web page uses
 * Canvas 2D, and the native program uses Pango. Each host defines these two functions. Text is
 * UTF-8, and `size` is the font size in pixels. */
#pragma once

#include <stdint.h>

/* Returns the advance width of a text, in pixels. */
float tl_host_text_width(const char *text, int size);

/* Fills `coverage` with one byte for each pixel, from the top row down: 0 outside the letters
 * and 255 inside. The text starts at column `left`, and its baseline is at row `baseline`. */
void tl_host_draw_text(const char *text, int size, int left, int baseline, int width, int height,
                       uint8_t *coverage);
