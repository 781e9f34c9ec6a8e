/* What a film's shot has beyond a model's: a room, real ground, and a cheaper way to draw it. */
#include "render/pbr/pbr_resources.h"

#include "formats/model/vertex.h"
#include "render/pbr/models.h"
#include "render/terrain/terrain_maps.h"

#include <cglm/affine.h>

/* The block Room of shaders_es/pbr/room.glsl, in std140 layout. */
typedef struct {
    mat4 to_room;
    float half[3], daylight;
    float light[3];
    int body_count;
    vec4 bodies[TL_MAX_BODIES];
} room_block;

void tl_share_room(tl_pbr_pass *pass) {
    const tl_room *room = pass->pbr->room;
    room_block block = {.half = {1e9F, 1e9F, 1e9F}, .daylight = 1, .body_count = room->body_count};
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
    for (int i = 0; i < room->body_count; i++) {
        tl_to_pbr_space(pass, room->bodies[i].centre, block.bodies[i]);
        block.bodies[i][3] = (float)(room->bodies[i].radius / pass->pbr->radius);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, TL_ROOM_BINDING, pass->resources->room_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

void tl_draw_ground(tl_pbr_pass *pass) {
    tl_pass *draw_pass = pass->draw_pass;
    tl_cull(pass, GL_NONE);
    if (tl_begin_tiles(draw_pass, &tl_staged_frag)) {
        mat4 to_shadow;
        glm_mat4_copy(pass->block.to_shadow[0], to_shadow);
        glm_scale_uni(to_shadow, (float)(1 / pass->pbr->radius));
        glUniformMatrix4fv(tl_take_uniform(pass, "u_to_shadow"), 1, GL_FALSE, to_shadow[0]);
        glUniform1i(tl_take_uniform(pass, "u_shadow_map"), TL_UNIT_SHADOW);
        glUniform2f(tl_take_uniform(pass, "u_stage"), pass->block.gain * pass->block.sky_gain,
                    (float)pass->block.shadow_views);
        tl_draw_tiles(draw_pass);
    }
    /* It has used its own program, and the first few texture units. */
    tl_bindings *bound = &pass->bound;
    bound->vertex = NULL;
    bound->unit = -1;
    for (int unit = 0; unit < TL_MAP_COUNT; unit++) {
        GLuint texture = bound->textures[unit];
        bound->textures[unit] = 0;
        if (unit >= TL_UNIT_RADIANCE)
            tl_take_texture(pass, unit, unit < TL_UNIT_BRDF ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                            texture);
    }
}

void tl_shade_plain(tl_pbr_pass *pass) {
    if (!tl_take_program(pass, &tl_far_vert, &tl_plain_shade_frag))
        return;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    tl_cover_viewport(pass);
    glDisable(GL_BLEND);
}

void tl_spare_effort(tl_renderer *renderer, const void *owner, int thrift) {
    tl_cast *cast = tl_find_cast(renderer, owner);
    if (cast)
        cast->thrift = thrift;
}

const tl_pbr_frame *tl_thrifty_shot(const tl_pbr_frame *pbr, int thrift, tl_pbr_frame *copy) {
    *copy = *pbr;
    copy->lens.aperture = 0;
    copy->lens.blurs_motion = false;
    if (thrift > 1) {
        copy->lens.is_antialiased = false;
        copy->lights[0].radius = 0;
    }
    return copy;
}
