/* The passes that draw a frame's solids. Planets, moons and stars are ray-cast spheres on
 * billboards, and all other solids are meshes. */
#pragma once

#include "render/gl/context.h"

/* The options of tl_pass_opaque_solids, which tl_pass_translucent_solids also reads. `draw` has
 * a function for each kind of shading. A solid is skipped if its function is NULL. */
typedef struct {
    void (*draw[TL_NOT_DRAWN + 1])(tl_draw_context *context, const tl_solid *solid);
    /* Draws the solids that draw[TL_MATTE] has queued. */
    void (*flush)(tl_draw_context *context);
} tl_solid_options;

extern const tl_render_pass tl_pass_opaque_solids, tl_pass_translucent_solids;

/* Sets the uniforms of eclipse.glsl. Unless `light` is NULL, it also replaces the frame's light. */
void tl_set_sunlight(tl_draw_context *context, const tl_sunlight *light);
/* Binds a material's maps and sets its season. The texture `plain` stands in for a missing `map`.
 */
void tl_bind_globe_maps(tl_draw_context *context, const tl_material *material, GLuint plain);

void tl_draw_phong(tl_draw_context *context, const tl_solid *solid);
void tl_draw_planet(tl_draw_context *context, const tl_solid *solid);
void tl_draw_airless(tl_draw_context *context, const tl_solid *solid);
void tl_draw_star(tl_draw_context *context, const tl_solid *solid);

static inline bool tl_is_translucent(const tl_solid *solid) {
    tl_shading shading = solid->material.shading;
    return (shading == TL_PHONG || shading == TL_MATTE) && solid->material.diffuse.a < 1;
}
