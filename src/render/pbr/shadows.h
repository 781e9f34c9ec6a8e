/* Shadow mapping for the frame's first light. The scene is rendered once from a directional
 * light, or from a point light that is well outside the scene. A point light in or near the
 * scene needs six views, which are rendered into six tiles of the shadow map. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Draws the shadow map, binds it, and puts its matrices into the pass's uniform block. */
void tl_draw_shadow_map(tl_pbr_pass *pass);
