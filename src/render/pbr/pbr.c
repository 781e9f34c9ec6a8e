/* The passes of a shot: shadows, motion, the scene with its mirrors, and the lens. */
#include "render/pbr/pbr_resources.h"

#include "formats/model/vertex.h"
#include "scenes/terrain/terrain.h"

#include <cglm/affine.h>

/* Without float targets, light is kept in sRGB bytes as a share of this much. */
#define HEADROOM 4.0F

static void describe_lights(tl_pbr_pass *pass) {
    const tl_pbr_frame *pbr = pass->pbr;
    tl_pbr_block *block = &pass->block;
    block->light_count = pbr->light_count;
    for (int i = 0; i < pbr->light_count; i++) {
        const tl_light *light = &pbr->lights[i];
        if (light->is_point)
            tl_to_pbr_space(pass, light->place, block->lights[i]);
        else
            tl_put_vec3(block->lights[i], light->place);
        block->lights[i][3] = light->is_point;
        double unit = light->is_point ? pbr->radius : 1;
        tl_put_vec3(block->light_colours[i], tl_times(light->colour, 1 / (unit * unit)));
        block->light_colours[i][3] = (float)(light->radius / unit);
    }
}

static void describe(tl_pbr_pass *pass) {
    const tl_pbr_frame *pbr = pass->pbr;
    const tl_surroundings *sky = &pbr->sky;
    tl_target size = pass->draw_pass->target;
    float shorter = (float)(size.width < size.height ? size.width : size.height);
    float headroom = pass->format == GL_RGBA16F ? 1 : HEADROOM;
    pass->block = (tl_pbr_block){
        .headroom = headroom,
        .gain = (float)(tl_shows_light(pbr->stage) ? pbr->lens.exposure : 1) / headroom,
        .sun = {0, (float)sin(sky->sun_elevation), (float)cos(sky->sun_elevation)},
        .sun_disc = 1,
        .ground = (float)((sky->ground - pass->draw_pass->eye.y) / pbr->radius),
        .sky_turn = {(float)cos(sky->turn), (float)sin(sky->turn)},
        .sky_gain = (float)sky->strength,
        .sky_shadow = (float)pbr->sky_shadow,
        .diffuse_share = pbr->stage == TL_STAGE_SPECULAR ? 0 : 1,
        .specular_share = pbr->stage == TL_STAGE_DIFFUSE ? 0 : 1,
        .shape = {(float)size.width / shorter, (float)size.height / shorter},
        .stage = (int)pbr->stage,
    };
    tl_to_pbr_space(pass, pbr->centre, pass->block.centre);
    describe_lights(pass);
}

/* Clip space is scaled so that its w is the distance ahead in shot space. */
static void aim(const tl_pbr_pass *pass, tl_viewpoint *camera) {
    tl_pass *draw_pass = pass->draw_pass;
    mat4 projection;
    glm_mat4_copy(draw_pass->projection, projection);
    projection[3][2] /= (float)pass->pbr->radius;
    glm_mat4_mul(projection, draw_pass->view, camera->to_clip);
    glm_mat4_transpose_to(draw_pass->view, camera->to_direction);
    glm_scale(camera->to_direction, (vec3){1 / projection[0][0], 1 / projection[1][1], -1});
    glm_vec3_zero(camera->eye);

    mat4 before = GLM_MAT4_IDENTITY_INIT;
    for (int axis = 0; axis < 3; axis++)
        tl_put_vec3(before[axis], tl_column(&pass->pbr->camera_before, axis));
    tl_to_pbr_space(pass, tl_column(&pass->pbr->camera_before, 3), before[3]);
    glm_inv_tr(before);
    glm_mat4_mul(projection, before, camera->to_clip_before);
}

void tl_look_from(tl_pbr_pass *pass, tl_viewpoint *view) {
    glm_mat4_copy(view->to_clip, pass->block.to_clip);
    glm_mat4_copy(view->to_clip_before, pass->block.to_clip_before);
    glm_mat4_copy(view->to_direction, pass->block.to_direction);
    glm_vec3_copy(view->eye, pass->block.eye);
    const tl_terrain *terrain = pass->draw_pass->frame->terrain;
    pass->block.has_horizon = terrain && terrain->clipmap->facts.is_generated && !pass->is_mirrored;
    tl_share_block(pass);
}

void tl_fill(tl_pbr_pass *pass, const tl_shader *vertex, vec3 colour, mat4 mirror) {
    if (!tl_take_program(pass, vertex, &tl_flat_frag))
        return;
    glUniform4f(tl_take_uniform(pass, "u_colour"), colour[0], colour[1], colour[2], 1);
    if (mirror)
        glUniformMatrix4fv(tl_take_uniform(pass, "u_mirror"), 1, GL_FALSE, mirror[0]);
    tl_cover_viewport(pass);
}

void tl_draw_backdrop(tl_pbr_pass *pass, tl_purpose purpose) {
    const tl_pbr_frame *pbr = pass->pbr;
    tl_colour plain = pass->draw_pass->frame->backdrop;
    if (purpose == TL_FOR_MOTION) {
        if (tl_take_program(pass, &tl_far_vert, &tl_sky_motion_frag))
            tl_cover_viewport(pass);
    } else if (pbr->stage == TL_STAGE_FINAL && !pbr->sky.is_hidden) {
        tl_draw_surroundings(pass);
    } else {
        float share = pbr->stage == TL_STAGE_FINAL ? 1 / pass->block.headroom : 0;
        vec3 light = {powf(plain.r, 2.2F), powf(plain.g, 2.2F), powf(plain.b, 2.2F)};
        glm_vec3_scale(light, share, light);
        tl_fill(pass, &tl_far_vert, light, NULL);
    }
}

/* The ground comes after what stands on it, which spares the pixels that are hidden. */
static void draw_scene(tl_pbr_pass *pass, tl_viewpoint *camera, tl_purpose purpose) {
    bool is_lit = purpose == TL_FOR_LIGHT && tl_may_draw(TL_SETS);
    bool has_pane = is_lit && pass->pbr->has_pane && tl_reflect_in_pane(pass, camera);
    tl_look_from(pass, camera);
    tl_draw_opaque(pass, purpose);
    bool has_ground = is_lit && pass->pbr->room && pass->pbr->stage == TL_STAGE_FINAL;
    if (has_ground && pass->draw_pass->frame->terrain)
        tl_draw_ground(pass);
    tl_draw_backdrop(pass, purpose);
    if (has_ground && !pass->draw_pass->frame->terrain)
        tl_shade_plain(pass);
    for (int i = 0; i < pass->pbr->mirror_count; i++)
        tl_draw_mirror(pass, i, camera, purpose);
    if (has_pane)
        tl_draw_pane(pass);
    if (pass->pbr->stage != TL_STAGE_STENCIL)
        tl_draw_blended(pass, purpose);
}

static void draw_passes(tl_pbr_pass *pass) {
    const GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    const tl_pbr_frame *pbr = pass->pbr;
    bool is_final = pbr->stage == TL_STAGE_FINAL;
    tl_viewpoint camera;
    aim(pass, &camera);
    if (tl_may_draw(TL_SETS) && pbr->room)
        tl_share_room(pass);
    tl_prepare_environment(pass);
    tl_list_draws(pass);
    tl_cast_shadows(pass);
    if (tl_pbr_needs_motion(pbr) || (is_final && pbr->lens.aperture > 0)) {
        /* Depth of field needs the distances alone. */
        if (!tl_pbr_needs_motion(pbr))
            tl_take_texture(pass, TL_UNIT_POSES_BEFORE, GL_TEXTURE_2D,
                            pass->cast->pose_textures[0]);
        tl_draw_into_motion(pass);
        glClear(all);
        draw_scene(pass, &camera, TL_FOR_MOTION);
    }
    if (pbr->stage == TL_STAGE_VELOCITY || pbr->stage == TL_STAGE_SHADOW_MAP) {
        tl_look_from(pass, &camera);
        return;
    }
    tl_draw_into_scene(pass);
    glClear(all);
    draw_scene(pass, &camera, tl_shows_light(pbr->stage) ? TL_FOR_LIGHT : TL_FOR_PARTS);
    tl_resolve_scene(pass);
}

void tl_draw_pbr(tl_pass *draw_pass) {
    tl_pbr_pass pass = {draw_pass, draw_pass->frame->pbr, draw_pass->renderer->resources,
                        tl_find_cast(draw_pass->renderer, draw_pass->target.owner),
                        .bound = {.unit = -1, .front = GL_CCW}};
    if (!pass.cast)
        return;
    tl_pbr_frame thrifty;
    if (tl_may_draw(TL_SETS) && pass.pbr->may_spare_effort && pass.cast->thrift > 0)
        pass.pbr = tl_thrifty_shot(pass.pbr, pass.cast->thrift, &thrifty);
    GLint screen = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    pass.screen = (GLuint)screen;
    pass.format =
        pass.resources->has_floats && !pass.pbr->lens.avoids_floats ? GL_RGBA16F : GL_SRGB8_ALPHA8;
    tl_choose_targets(&pass);
    describe(&pass);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    draw_passes(&pass);
    glDisable(GL_DEPTH_TEST);
    tl_develop(&pass);

    /* As the rest of the renderer expects things. */
    if (pass.bound.front != GL_CCW)
        glFrontFace(GL_CCW);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}
