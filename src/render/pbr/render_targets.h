/* The offscreen framebuffers (render targets) of the PBR pass. Views of equal size share them. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Sets pass->targets to a set that has the picture's size and format. */
void tl_choose_targets(tl_pbr_pass *pass);
void tl_delete_targets(tl_targets *targets);
/* Each of these functions binds a framebuffer for drawing, and creates it on first use. They
 * bind a given texture, the velocity buffer and the multisampled scene, respectively. */
void tl_draw_into(tl_pbr_pass *pass, tl_render_texture *target, GLenum format, int width,
                  int height);
void tl_draw_into_motion(tl_pbr_pass *pass);
void tl_draw_into_scene(tl_pbr_pass *pass);
/* Resolves the multisampled scene into the HDR texture `targets->light[0]`. */
void tl_resolve_scene(tl_pbr_pass *pass);
