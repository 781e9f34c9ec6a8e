#include "render/pbr/shadows.h"

#include "render/pbr/draws.h"
#include "render/pbr/render_targets.h"

#include <cglm/cam.h>

/* The tangent of half the field of view, for each of a point light's six views. The views are
 * wider than 90°, so that the filter in shaders_es/pbr/shadow.glsl never reads a neighbouring
 * tile. */
#define TILE_SPREAD 1.3F

/* Returns the side of the shadow map in texels: about 1024 for a small picture, and otherwise about
 * 2048. Both are rounded down to a multiple of 6, because a point light's six views form a grid of
 * 3 × 2 tiles. */
static int map_side(const tl_pbr_pass *pass) {
    return pass->targets->width < 450 || pass->targets->height < 450 ? 1020 : 2046;
}

static void draw_view(tl_pbr_pass *pass, mat4 projection, vec3 from, vec3 ahead) {
    tl_pbr_block *block = &pass->block;
    bool is_tile = block->shadow_views > 1;
    int side = map_side(pass);
    int index = 0;
    for (int axis = 0; is_tile && axis < 3; axis++)
        index += ahead[axis] == 0 ? 0 : axis + (ahead[axis] < 0 ? 3 : 0);
    int width = is_tile ? side / 3 : side;
    int height = is_tile ? side / 2 : side;
    int left = index % 3 * width;
    int bottom = index / 3 * height;
    mat4 view;
    glm_look(from, ahead, fabsf(ahead[1]) < 0.999F ? GLM_YUP : GLM_ZUP, view);
    glm_mat4_mul(projection, view, block->to_clip);

    mat4 to_tile = GLM_MAT4_IDENTITY_INIT;
    to_tile[0][0] = 0.5F * (float)width / (float)side;
    to_tile[1][1] = 0.5F * (float)height / (float)side;
    to_tile[3][0] = to_tile[0][0] + (float)left / (float)side;
    to_tile[3][1] = to_tile[1][1] + (float)bottom / (float)side;
    to_tile[2][2] = to_tile[3][2] = 0.5F;
    glm_mat4_mul(to_tile, block->to_clip, block->to_shadow[index]);

    glViewport(left, bottom, width, height);
    tl_upload_pbr_block(pass);
    tl_draw_opaque(pass, TL_FOR_SHADOW);
    tl_draw_blended(pass, TL_FOR_SHADOW);
}

/* A directional light has an orthographic projection. Surfaces beyond its far plane still receive
 * shadows. */
static void draw_from_sun(tl_pbr_pass *pass) {
    tl_pbr_block *block = &pass->block;
    mat4 projection;
    vec3 from;
    vec3 ahead;
    float back = 1 + (float)(pass->pbr->caster_reach / pass->pbr->radius);
    glm_vec3_copy(block->centre, from);
    glm_vec3_muladds(block->lights[0], back, from);
    glm_vec3_negate_to(block->lights[0], ahead);
    block->shadow_views = 1;
    block->shadow_far = back + 1;
    block->shadow_texel = 2.0F / (float)map_side(pass);
    glm_ortho(-1, 1, -1, 1, 0, block->shadow_far, projection);
    draw_view(pass, projection, from, ahead);
}

static void draw_from_point(tl_pbr_pass *pass) {
    tl_pbr_block *block = &pass->block;
    vec3 ahead;
    glm_vec3_sub(block->centre, block->lights[0], ahead);
    float distance = glm_vec3_norm(ahead);
    bool is_outside = distance > 1.2F;
    float spread = is_outside ? 1 / sqrtf(distance * distance - 1) : TILE_SPREAD;
    block->shadow_views = is_outside ? 1 : 6;
    block->shadow_near = is_outside ? distance - 1 : 0.02F;
    block->shadow_far = distance + 1;
    block->shadow_texel = (is_outside ? 2.0F : 6.0F) * spread / (float)map_side(pass);
    mat4 projection;
    glm_perspective(2 * atanf(spread), 1, block->shadow_near, block->shadow_far, projection);
    glm_vec3_normalize(ahead);
    for (int face = 0; face < block->shadow_views; face++) {
        vec3 axis = {0, 0, 0};
        axis[face % 3] = face < 3 ? 1 : -1;
        draw_view(pass, projection, block->lights[0], is_outside ? ahead : axis);
    }
}

void tl_draw_shadow_map(tl_pbr_pass *pass) {
    const tl_pbr_frame *pbr = pass->pbr;
    tl_render_texture *map = &pass->targets->shadow;
    bool casts = pbr->has_shadows && pbr->light_count > 0;
    if (casts || !map->texture || pbr->stage == TL_STAGE_SHADOW_MAP) {
        tl_draw_into(pass, map, GL_DEPTH_COMPONENT24, map_side(pass), map_side(pass));
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    if (casts)
        (pbr->lights[0].is_point ? draw_from_point : draw_from_sun)(pass);
    tl_pbr_bind_texture(pass, TL_UNIT_SHADOW, GL_TEXTURE_2D, map->texture);
    tl_pbr_bind_texture(pass, TL_UNIT_SHADOW_DEPTH, GL_TEXTURE_2D, map->texture);
}
