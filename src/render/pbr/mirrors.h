/* Planar reflections. A mirror's reflection is drawn straight into the scene, masked by the
 * stencil buffer. A glass pane's reflection is rendered to a texture, which is then blended over
 * the scene. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Draws one of the frame's mirrors, with the scene reflected in it. */
void tl_draw_mirror(tl_pbr_pass *pass, int index, tl_viewpoint *camera, tl_purpose purpose);
/* Renders the glass pane's reflection into the HDR texture `targets->light[0]`. Call it before
 * the scene is drawn. Returns false if the pane is out of view. */
bool tl_reflect_in_pane(tl_pbr_pass *pass, tl_viewpoint *camera);
/* Blends the reflection that tl_reflect_in_pane rendered over the scene. */
void tl_draw_pane(tl_pbr_pass *pass);
