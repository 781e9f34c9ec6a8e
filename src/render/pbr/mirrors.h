/* Planar reflections. A mirror uses the stencil buffer, and a glass pane renders to a texture. */
#pragma once

#include "render/pbr/pbr_pass.h"

void tl_draw_mirror(tl_pbr_pass *pass, int index, tl_viewpoint *camera, tl_purpose purpose);
/* Renders the pane's reflection into the first light texture. Call it before the scene is drawn.
 * Returns false if the pane is out of view. */
bool tl_reflect_in_pane(tl_pbr_pass *pass, tl_viewpoint *camera);
void tl_draw_pane(tl_pbr_pass *pass);
