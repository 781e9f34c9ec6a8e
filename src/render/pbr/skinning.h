/* The CPU half of skinning and morph targets; shaders_es/pbr/posing.glsl is the GPU half. For each
 * frame that is drawn, the model instances become a list of draws and a float texture. The texture
 * holds three matrix rows for each joint and for each node with a mesh, and one texel for each
 * morph target in use. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Adds to `*draws` and `*texels` the largest numbers of draw calls and of pose texels that one
 * instance of a model can need. */
void tl_count_capacity(const tl_model *model, int *draws, int64_t *texels);
/* Builds the frame's list of draw calls, and uploads the matrices and morph weights that they
 * use. */
void tl_list_draws(tl_pbr_pass *pass);
