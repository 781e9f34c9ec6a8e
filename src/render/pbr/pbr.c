/* The passes of a shot: shadows, motion, the scene with its mirrors, and the lens. */
#include "render/pbr/pbr_resources.h"

#include "formats/model/vertex.h"
#include "scenes/terrain/terrain.h"

#include <cglm/affine.h>

/* Without float targets, light is kept in sRGB bytes as a share of this much. */
#define HEADROOM 4.0F

static void describe_lights(tl_take *take) {
    const tl_shot *shot = take->shot;
    tl_shot_block *block = &take->block;
    block->light_count = shot->light_count;
    for (int i = 0; i < shot->light_count; i++) {
        const tl_light *light = &shot->lights[i];
        if (light->is_point)
            tl_to_shot_space(take, light->place, block->lights[i]);
        else
            tl_put_vec3(block->lights[i], light->place);
        block->lights[i][3] = light->is_point;
        double unit = light->is_point ? shot->radius : 1;
        tl_put_vec3(block->light_colours[i], tl_times(light->colour, 1 / (unit * unit)));
        block->light_colours[i][3] = (float)(light->radius / unit);
    }
}

static void describe(tl_take *take) {
    const tl_shot *shot = take->shot;
    const tl_surroundings *sky = &shot->sky;
    tl_target size = take->pass->target;
    float shorter = (float)(size.width < size.height ? size.width : size.height);
    float headroom = take->format == GL_RGBA16F ? 1 : HEADROOM;
    take->block = (tl_shot_block){
        .headroom = headroom,
        .gain = (float)(tl_shows_light(shot->stage) ? shot->lens.exposure : 1) / headroom,
        .sun = {0, (float)sin(sky->sun_elevation), (float)cos(sky->sun_elevation)},
        .sun_disc = 1,
        .ground = (float)((sky->ground - take->pass->eye.y) / shot->radius),
        .sky_turn = {(float)cos(sky->turn), (float)sin(sky->turn)},
        .sky_gain = (float)sky->strength,
        .sky_shadow = (float)shot->sky_shadow,
        .diffuse_share = shot->stage == TL_STAGE_SPECULAR ? 0 : 1,
        .specular_share = shot->stage == TL_STAGE_DIFFUSE ? 0 : 1,
        .shape = {(float)size.width / shorter, (float)size.height / shorter},
        .stage = (int)shot->stage,
    };
    tl_to_shot_space(take, shot->centre, take->block.centre);
    describe_lights(take);
}

/* Clip space is scaled so that its w is the distance ahead in shot space. */
static void aim(const tl_take *take, tl_viewpoint *camera) {
    tl_pass *pass = take->pass;
    mat4 projection;
    glm_mat4_copy(pass->projection, projection);
    projection[3][2] /= (float)take->shot->radius;
    glm_mat4_mul(projection, pass->view, camera->to_clip);
    glm_mat4_transpose_to(pass->view, camera->to_direction);
    glm_scale(camera->to_direction, (vec3){1 / projection[0][0], 1 / projection[1][1], -1});
    glm_vec3_zero(camera->eye);

    mat4 before = GLM_MAT4_IDENTITY_INIT;
    for (int axis = 0; axis < 3; axis++)
        tl_put_vec3(before[axis], tl_column(&take->shot->camera_before, axis));
    tl_to_shot_space(take, tl_column(&take->shot->camera_before, 3), before[3]);
    glm_inv_tr(before);
    glm_mat4_mul(projection, before, camera->to_clip_before);
}

void tl_look_from(tl_take *take, tl_viewpoint *view) {
    glm_mat4_copy(view->to_clip, take->block.to_clip);
    glm_mat4_copy(view->to_clip_before, take->block.to_clip_before);
    glm_mat4_copy(view->to_direction, take->block.to_direction);
    glm_vec3_copy(view->eye, take->block.eye);
    const tl_relief *relief = take->pass->frame->relief;
    take->block.has_horizon = relief && relief->land->facts.is_generated && !take->is_mirrored;
    tl_share_block(take);
}

void tl_fill(tl_take *take, const tl_shader *vertex, vec3 colour, mat4 mirror) {
    if (!tl_take_program(take, vertex, &tl_flat_frag))
        return;
    glUniform4f(tl_take_uniform(take, "u_colour"), colour[0], colour[1], colour[2], 1);
    if (mirror)
        glUniformMatrix4fv(tl_take_uniform(take, "u_mirror"), 1, GL_FALSE, mirror[0]);
    tl_cover_viewport(take);
}

void tl_draw_backdrop(tl_take *take, tl_purpose purpose) {
    const tl_shot *shot = take->shot;
    tl_colour plain = take->pass->frame->backdrop;
    if (purpose == TL_FOR_MOTION) {
        if (tl_take_program(take, &tl_far_vert, &tl_sky_motion_frag))
            tl_cover_viewport(take);
    } else if (shot->stage == TL_STAGE_FINAL && !shot->sky.is_hidden) {
        tl_draw_surroundings(take);
    } else {
        float share = shot->stage == TL_STAGE_FINAL ? 1 / take->block.headroom : 0;
        vec3 light = {powf(plain.r, 2.2F), powf(plain.g, 2.2F), powf(plain.b, 2.2F)};
        glm_vec3_scale(light, share, light);
        tl_fill(take, &tl_far_vert, light, NULL);
    }
}

/* The ground comes after what stands on it, which spares the pixels that are hidden. */
static void draw_scene(tl_take *take, tl_viewpoint *camera, tl_purpose purpose) {
    bool is_lit = purpose == TL_FOR_LIGHT && tl_may_draw(TL_SETS);
    bool has_pane = is_lit && take->shot->has_pane && tl_reflect_in_pane(take, camera);
    tl_look_from(take, camera);
    tl_draw_opaque(take, purpose);
    bool has_ground = is_lit && take->shot->room && take->shot->stage == TL_STAGE_FINAL;
    if (has_ground && take->pass->frame->relief)
        tl_draw_ground(take);
    tl_draw_backdrop(take, purpose);
    if (has_ground && !take->pass->frame->relief)
        tl_shade_plain(take);
    for (int i = 0; i < take->shot->mirror_count; i++)
        tl_draw_mirror(take, i, camera, purpose);
    if (has_pane)
        tl_draw_pane(take);
    if (take->shot->stage != TL_STAGE_STENCIL)
        tl_draw_blended(take, purpose);
}

static void draw_passes(tl_take *take) {
    const GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    const tl_shot *shot = take->shot;
    bool is_final = shot->stage == TL_STAGE_FINAL;
    tl_viewpoint camera;
    aim(take, &camera);
    if (tl_may_draw(TL_SETS) && shot->room)
        tl_share_room(take);
    tl_prepare_environment(take);
    tl_list_draws(take);
    tl_cast_shadows(take);
    if (tl_shot_needs_motion(shot) || (is_final && shot->lens.aperture > 0)) {
        /* Depth of field needs the distances alone. */
        if (!tl_shot_needs_motion(shot))
            tl_take_texture(take, TL_UNIT_POSES_BEFORE, GL_TEXTURE_2D,
                            take->cast->pose_textures[0]);
        tl_draw_into_motion(take);
        glClear(all);
        draw_scene(take, &camera, TL_FOR_MOTION);
    }
    if (shot->stage == TL_STAGE_VELOCITY || shot->stage == TL_STAGE_SHADOW_MAP) {
        tl_look_from(take, &camera);
        return;
    }
    tl_draw_into_scene(take);
    glClear(all);
    draw_scene(take, &camera, tl_shows_light(shot->stage) ? TL_FOR_LIGHT : TL_FOR_PARTS);
    tl_resolve_scene(take);
}

void tl_draw_shot(tl_pass *pass) {
    tl_take take = {pass, pass->frame->shot, pass->renderer->studio,
                    tl_find_cast(pass->renderer, pass->target.owner),
                    .bound = {.unit = -1, .front = GL_CCW}};
    if (!take.cast)
        return;
    tl_shot thrifty;
    if (tl_may_draw(TL_SETS) && take.shot->may_spare_effort && take.cast->thrift > 0)
        take.shot = tl_thrifty_shot(take.shot, take.cast->thrift, &thrifty);
    GLint screen = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    take.screen = (GLuint)screen;
    take.format =
        take.studio->has_floats && !take.shot->lens.avoids_floats ? GL_RGBA16F : GL_SRGB8_ALPHA8;
    tl_choose_targets(&take);
    describe(&take);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    draw_passes(&take);
    glDisable(GL_DEPTH_TEST);
    tl_develop(&take);

    /* As the rest of the renderer expects things. */
    if (take.bound.front != GL_CCW)
        glFrontFace(GL_CCW);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}
