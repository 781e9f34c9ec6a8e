/* The steps of the PBR pass that a scene with an interior adds: the light in a room, a glass pane,
 * terrain outside, frustum culling and lower quality levels. */
#pragma once

#include "render/pbr/pbr_pass.h"

extern const tl_pbr_options tl_interior_steps;
