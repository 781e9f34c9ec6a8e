/* Shadow mapping for the first light. A directional light needs one view, and so does a point light
 * that is well outside the scene. Any other point light renders six views into tiles of the map. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Draws the shadow map, binds it, and puts its matrices into the pass's uniform block. */
void tl_draw_shadow_map(tl_pbr_pass *pass);
