/* Issues the draw calls for the primitives that tl_list_draws has listed, and sets their
 * materials' uniforms and textures. */
#pragma once

#include "render/pbr/pbr_pass.h"

void tl_draw_opaque(tl_pbr_pass *pass, tl_purpose purpose);
/* Draws the alpha-blended and transmissive primitives. For the lit picture they are blended from
 * back to front. For any other purpose they are drawn unsorted, with an alpha test. */
void tl_draw_blended(tl_pbr_pass *pass, tl_purpose purpose);
