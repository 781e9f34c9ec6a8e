/* What the window and the headless picture share. */
#pragma once

#include "host/native/command.h"
#include "render/renderer.h"

/* Reads WIDTHxHEIGHT; NULL gives 1280x720. */
bool parse_size(const char *text, int *width, int *height, tl_error *error);

/* A renderer on the current context, with every asset of the view's frame at full detail: those
 * that ship from within the program, and those that parameters name from disk. NULL on failure. */
tl_renderer *start_renderer(invocation *call);

/* Loads those of a frame, also after tl_release_assets. */
bool load_assets(tl_renderer *renderer, const tl_frame *frame, invocation *call);

/* Reads more of a terrain model, if the view has one and its eye is near the ground. */
bool sharpen(invocation *call, int max_requests, double wall);
