/* Post-processing: depth of field, motion blur, bloom and tone mapping. The tone mapping curves
 * are in shaders_es/post/finish.frag. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Takes the resolved scene through the effects to the screen. */
void tl_post_process(tl_pbr_pass *pass);
