/* The offscreen framebuffers (render targets) of the PBR pass. Views of equal size share them. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Sets pass->targets to a set that has the picture's size and format. */
void tl_choose_targets(tl_pbr_pass *pass);
void tl_delete_targets(tl_targets *targets);
/* Binds `target` for drawing, and creates its texture and framebuffer on first use. */
void tl_draw_into(tl_pbr_pass *pass, tl_render_texture *target, GLenum format, int width,
                  int height);
/* Binds the velocity buffer for drawing, and creates it on first use. */
void tl_draw_into_motion(tl_pbr_pass *pass);
/* Binds the scene's multisampled framebuffer, and creates it on first use. */
void tl_draw_into_scene(tl_pbr_pass *pass);
/* Resolves the multisampled scene into the HDR texture `targets->light[0]`. */
void tl_resolve_scene(tl_pbr_pass *pass);
