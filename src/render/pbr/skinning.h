/* The CPU half of skinning and morph targets; shaders_es/pbr/posing.glsl is the GPU half. Each
 * frame, the model instances become a list of draws and a float texture. The texture holds three
 * matrix rows for each joint and each mesh, and one texel for each morph target in use. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Adds the largest numbers of draws and of texels that one instance of a model can need. */
void tl_count_capacity(const tl_model *model, int *draws, int64_t *texels);
/* Lists the draws, and uploads their matrices and morph weights. */
void tl_list_draws(tl_pbr_pass *pass);
