/* Builds programs from a figure's own GLSL. */
#pragma once

#include "base/error.h"
#include "scenes/meshes.h"

/* Compiles the frame's own shaders, if it has any, in the current GL context. The error starts with
 * the line of the user's file. tl_render() itself uses the built-in shaders in place of a program
 * that fails. */
bool tl_check_own_shaders(const tl_frame *frame, tl_error *error);

/* Builds the world's own program at `index`, and returns its GL id, or 0 with an error. */
unsigned tl_link_own_program(const tl_mesh_world *world, int index, tl_error *error);
