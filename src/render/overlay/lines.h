/* The pass that draws antialiased lines of any width: wireframes, normals and a frame's segments.
 */
#pragma once

#include "render/gl/context.h"

extern const tl_render_pass tl_pass_lines;
