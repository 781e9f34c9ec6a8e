/* The shadow map of the first light. A sun sees all that casts shadows in one view, and so does a
 * point that is well outside it. Any other point looks six ways, into six tiles. */
#include "render/pbr/pbr_resources.h"

#include <cglm/cam.h>

/* The tiles overlap by as much as shaders_es/pbr/shadow.glsl reaches round a point. */
#define TILE_SPREAD 1.3F

/* Either side divides into three tiles, and into two. */
static int map_side(const tl_take *take) {
    return take->targets->width < 450 || take->targets->height < 450 ? 1020 : 2046;
}

static void draw_view(tl_take *take, mat4 projection, vec3 from, vec3 ahead) {
    tl_shot_block *block = &take->block;
    bool is_tile = block->shadow_views > 1;
    int side = map_side(take);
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
    tl_share_block(take);
    tl_draw_opaque(take, TL_FOR_SHADOW);
    tl_draw_blended(take, TL_FOR_SHADOW);
}

/* What lies beyond the far plane still receives shadows. */
static void draw_from_sun(tl_take *take) {
    tl_shot_block *block = &take->block;
    mat4 projection;
    vec3 from;
    vec3 ahead;
    float back = 1 + (float)(take->shot->caster_reach / take->shot->radius);
    glm_vec3_copy(block->centre, from);
    glm_vec3_muladds(block->lights[0], back, from);
    glm_vec3_negate_to(block->lights[0], ahead);
    block->shadow_views = 1;
    block->shadow_far = back + 1;
    block->shadow_texel = 2.0F / (float)map_side(take);
    glm_ortho(-1, 1, -1, 1, 0, block->shadow_far, projection);
    draw_view(take, projection, from, ahead);
}

static void draw_from_point(tl_take *take) {
    tl_shot_block *block = &take->block;
    vec3 ahead;
    glm_vec3_sub(block->centre, block->lights[0], ahead);
    float distance = glm_vec3_norm(ahead);
    bool is_outside = distance > 1.2F;
    float spread = is_outside ? 1 / sqrtf(distance * distance - 1) : TILE_SPREAD;
    block->shadow_views = is_outside ? 1 : 6;
    block->shadow_near = is_outside ? distance - 1 : 0.02F;
    block->shadow_far = distance + 1;
    block->shadow_texel = (is_outside ? 2.0F : 6.0F) * spread / (float)map_side(take);
    mat4 projection;
    glm_perspective(2 * atanf(spread), 1, block->shadow_near, block->shadow_far, projection);
    glm_vec3_normalize(ahead);
    for (int face = 0; face < block->shadow_views; face++) {
        vec3 axis = {0, 0, 0};
        axis[face % 3] = face < 3 ? 1 : -1;
        draw_view(take, projection, block->lights[0], is_outside ? ahead : axis);
    }
}

void tl_cast_shadows(tl_take *take) {
    const tl_shot *shot = take->shot;
    tl_canvas *map = &take->targets->shadow;
    bool casts = shot->has_shadows && shot->light_count > 0;
    if (casts || !map->texture || shot->stage == TL_STAGE_SHADOW_MAP) {
        tl_draw_into(take, map, GL_DEPTH_COMPONENT24, map_side(take), map_side(take));
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    if (casts)
        (shot->lights[0].is_point ? draw_from_point : draw_from_sun)(take);
    tl_take_texture(take, TL_UNIT_SHADOW, GL_TEXTURE_2D, map->texture);
    tl_take_texture(take, TL_UNIT_SHADOW_DEPTH, GL_TEXTURE_2D, map->texture);
}
