/* Post-processing: depth of field, motion blur, bloom and tone mapping. The tone mapping curves
 * are in shaders_es/post/finish.frag. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Applies the effects to the HDR picture, after its multisampling is resolved, and draws it to
 * the screen. */
void tl_post_process(tl_pbr_pass *pass);
