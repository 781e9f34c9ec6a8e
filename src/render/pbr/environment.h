/* Image-based lighting (IBL) by the split-sum approximation of Karis, "Real Shading in Unreal
 * Engine 4" (2013). The sky is drawn into a cube map, from which a prefiltered radiance map and an
 * irradiance map are computed. */
#pragma once

#include "render/pbr/pbr_pass.h"

/* Recomputes the radiance and irradiance maps if the sky has changed. Then binds both maps and
 * the BRDF lookup table. */
void tl_prepare_environment(tl_pbr_pass *pass);
/* Draws the sky, or the backdrop colour, at the far plane. */
void tl_draw_backdrop(tl_pbr_pass *pass, tl_purpose purpose);
