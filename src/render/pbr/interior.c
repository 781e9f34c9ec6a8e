/* The steps of the PBR pass that a scene with an interior adds: the light in a room, a glass pane,
 * terrain outside, frustum culling and lower quality levels. */
#include "formats/model/vertex.h"
#include "render/pbr/mirrors.h"
#include "render/terrain/terrain.h"
#include "render/terrain/terrain_maps.h"

#include <cglm/affine.h>

/* The block Room of shaders_es/pbr/room.glsl, in std140 layout. */
typedef struct {
    mat4 to_room;
    float half[3], daylight;
    float light[3];
    int occluder_count;
    vec4 occluders[TL_MAX_OCCLUDERS];
} room_block;

static void upload_room_block(tl_pbr_pass *pass) {
    const tl_room *room = pass->pbr->room;
    room_block block = {
        .half = {1e9F, 1e9F, 1e9F}, .daylight = 1, .occluder_count = room->occluder_count};
    glm_mat4_identity(block.to_room);
    if (room->exists) {
        tl_matrix_to_pbr_space(pass, &room->box, block.to_room);
        float unit = (float)pass->pbr->radius;
        for (int axis = 0; axis < 3; axis++) {
            block.half[axis] = unit * glm_vec3_norm(block.to_room[axis]);
            glm_vec3_scale_as(block.to_room[axis], 1 / unit, block.to_room[axis]);
        }
        glm_mat4_inv(block.to_room, block.to_room);
        block.daylight = (float)room->daylight;
        tl_put_vec3(block.light, room->light);
    }
    for (int i = 0; i < room->occluder_count; i++) {
        tl_to_pbr_space(pass, room->occluders[i].centre, block.occluders[i]);
        block.occluders[i][3] = (float)(room->occluders[i].radius / pass->pbr->radius);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, TL_ROOM_BINDING, pass->resources->room_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

static void draw_terrain(tl_pbr_pass *pass) {
    tl_draw_context *context = pass->context;
    tl_cull(pass, GL_NONE);
    if (tl_begin_tiles(context, &tl_staged_frag)) {
        mat4 to_shadow;
        glm_mat4_copy(pass->block.to_shadow[0], to_shadow);
        glm_scale_uni(to_shadow, (float)(1 / pass->pbr->radius));
        glUniformMatrix4fv(tl_uniform(pass->context, "u_to_shadow"), 1, GL_FALSE, to_shadow[0]);
        glUniform1i(tl_uniform(pass->context, "u_shadow_map"), TL_UNIT_SHADOW);
        glUniform2f(tl_uniform(pass->context, "u_stage"), pass->block.gain * pass->block.sky_gain,
                    (float)pass->block.shadow_views);
        tl_draw_tiles(context);
    }
    /* The terrain has changed the program and the first few texture units, so bring the cache of
     * bindings up to date. */
    tl_bindings *bound = &pass->bound;
    bound->vertex = NULL;
    bound->unit = -1;
    for (int unit = 0; unit < TL_MAP_COUNT; unit++) {
        GLuint texture = bound->textures[unit];
        bound->textures[unit] = 0;
        if (unit >= TL_UNIT_RADIANCE)
            tl_pbr_bind_texture(pass, unit,
                                unit < TL_UNIT_BRDF ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, texture);
    }
}

static void shade_ground_plane(tl_pbr_pass *pass) {
    if (!tl_pbr_use_program(pass, &tl_far_vert, &tl_plain_shade_frag))
        return;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    tl_pbr_draw_quad(pass);
    glDisable(GL_BLEND);
}

static const tl_pbr_frame *lower_quality(const tl_pbr_frame *pbr, tl_quality_level level,
                                         tl_pbr_frame *copy) {
    *copy = *pbr;
    copy->lens.aperture = 0;
    copy->lens.blurs_motion = false;
    if (level >= TL_QUALITY_LOWEST) {
        copy->lens.is_antialiased = false;
        copy->lights[0].radius = 0;
    }
    return copy;
}

/* Frustum culling against the four side planes and the near plane of the current camera or light.
 */
static bool is_outside_frustum(tl_pbr_pass *pass, tl_sphere bounds) {
    vec4 centre = {0, 0, 0, 1};
    tl_to_pbr_space(pass, bounds.centre, centre);
    for (int side = 0; side < 5; side++) {
        vec4 plane;
        for (int i = 0; i < 4; i++)
            plane[i] = pass->block.to_clip[i][3] +
                       (side % 2 ? -1.0F : 1.0F) * pass->block.to_clip[i][side / 2];
        if (glm_vec4_dot(plane, centre) * pass->pbr->radius < -bounds.radius * glm_vec3_norm(plane))
            return true;
    }
    return false;
}

const tl_pbr_options tl_interior_steps = {
    .lit_shaders = {&tl_room_plain_frag, &tl_room_coloured_frag, &tl_room_mapped_frag},
    .lower_quality = lower_quality,
    .upload_room_block = upload_room_block,
    .is_outside_frustum = is_outside_frustum,
    .draw_pane_reflection = tl_reflect_in_pane,
    .draw_pane = tl_draw_pane,
    .draw_terrain = draw_terrain,
    .shade_ground_plane = shade_ground_plane,
};
