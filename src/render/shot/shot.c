/* The passes of a shot: shadows, motion, the scene with its mirrors, and the lens. */
#include "render/shot/studio.h"

#include "formats/model/vertex.h"

#include <cglm/affine.h>

/* Without float targets, light is kept in sRGB bytes as a share of this much. */
#define HEADROOM 4.0F
#define MIRROR_REFLECTANCE 0.8F

/* The camera, or its image in a mirror. */
typedef struct {
    mat4 to_clip, to_clip_before, to_direction;
    vec3 eye;
} viewpoint;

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
static void aim(const tl_take *take, viewpoint *camera) {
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

static void look_from(tl_take *take, viewpoint *view) {
    glm_mat4_copy(view->to_clip, take->block.to_clip);
    glm_mat4_copy(view->to_clip_before, take->block.to_clip_before);
    glm_mat4_copy(view->to_direction, take->block.to_direction);
    glm_vec3_copy(view->eye, take->block.eye);
    tl_share_block(take);
}

/* The camera's image in a plane, with that plane as its near one, so that nothing behind the mirror
 * shows in it: Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005). */
static void reflect(viewpoint *camera, vec4 plane, viewpoint *image) {
    mat4 reflection = GLM_MAT4_IDENTITY_INIT;
    for (int column = 0; column < 4; column++)
        glm_vec3_muladds(plane, -2 * plane[column], reflection[column]);
    glm_mat4_mul(camera->to_clip, reflection, image->to_clip);
    glm_mat4_mul(camera->to_clip_before, reflection, image->to_clip_before);
    glm_mat4_mul(reflection, camera->to_direction, image->to_direction);
    glm_vec3_copy(reflection[3], image->eye);
    vec3 corner; /* no point in view is farther from the plane than w times this ray's length */
    glm_mat4_mulv3(camera->to_direction, GLM_VEC3_ONE, 0, corner);
    for (int column = 0; column < 4; column++)
        image->to_clip[column][2] =
            2 / glm_vec3_norm(corner) * plane[column] - image->to_clip[column][3];
}

static void fill(tl_take *take, const tl_shader *vertex, vec3 colour, mat4 mirror) {
    if (!tl_take_program(take, vertex, &tl_flat_frag))
        return;
    glUniform4f(tl_take_uniform(take, "u_colour"), colour[0], colour[1], colour[2], 1);
    if (mirror)
        glUniformMatrix4fv(tl_take_uniform(take, "u_mirror"), 1, GL_FALSE, mirror[0]);
    tl_cover(take);
}

static void draw_backdrop(tl_take *take, tl_purpose purpose) {
    const tl_shot *shot = take->shot;
    tl_colour plain = take->pass->frame->backdrop;
    if (purpose == TL_FOR_MOTION) {
        if (tl_take_program(take, &tl_far_vert, &tl_sky_motion_frag))
            tl_cover(take);
    } else if (shot->stage == TL_STAGE_FINAL && !shot->sky.is_hidden) {
        tl_draw_surroundings(take);
    } else {
        float share = shot->stage == TL_STAGE_FINAL ? 1 / take->block.headroom : 0;
        vec3 light = {powf(plain.r, 2.2F), powf(plain.g, 2.2F), powf(plain.b, 2.2F)};
        glm_vec3_scale(light, share, light);
        fill(take, &tl_far_vert, light, NULL);
    }
}

static void draw_mirror(tl_take *take, int index, viewpoint *camera, tl_purpose purpose) {
    mat4 square;
    vec4 plane;
    tl_matrix_to_shot_space(take, &take->shot->mirrors[index], square);
    glm_vec3_crossn(square[0], square[1], plane);
    plane[3] = -glm_vec3_dot(plane, square[3]);
    if (plane[3] <= 0)
        return;
    /* Mark where it shows. */
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, index + 1, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    fill(take, &tl_mirror_vert, GLM_VEC3_ZERO, square);
    glStencilFunc(GL_EQUAL, index + 1, 0xFF);
    glDepthFunc(GL_ALWAYS);
    if (take->shot->stage == TL_STAGE_STENCIL) {
        fill(take, &tl_far_vert, GLM_VEC3_ONE, NULL);
    } else {
        /* There, push the depth back to the far plane and draw the image. */
        viewpoint image;
        reflect(camera, plane, &image);
        look_from(take, &image);
        take->is_mirrored = true;
        draw_backdrop(take, purpose);
        glDepthFunc(GL_LEQUAL);
        tl_draw_opaque(take, purpose);
        tl_draw_blended(take, purpose);
        take->is_mirrored = false;
        look_from(take, camera);
    }
    /* Give it the depth of its own surface, which also takes a little of the light. */
    float kept = purpose == TL_FOR_LIGHT ? MIRROR_REFLECTANCE : 1;
    glDepthFunc(GL_ALWAYS);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    fill(take, &tl_mirror_vert, (vec3){kept, kept, kept}, square);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_STENCIL_TEST);
}

static void draw_scene(tl_take *take, viewpoint *camera, tl_purpose purpose, bool has_backdrop) {
    look_from(take, camera);
    tl_draw_opaque(take, purpose);
    if (!has_backdrop)
        draw_backdrop(take, purpose);
    for (int i = 0; i < take->shot->mirror_count; i++)
        draw_mirror(take, i, camera, purpose);
    if (take->shot->stage != TL_STAGE_STENCIL)
        tl_draw_blended(take, purpose);
}

/* A relief draws itself and its sky as they are to show on a screen. That is turned back into
 * light, and its depth stays. */
static void draw_relief(tl_take *take) {
    tl_draw_relief(take->pass);
    take->bound = (tl_bindings){.unit = -1, .front = take->bound.front};
    tl_resolve_scene(take);
    tl_draw_into_scene(take);
    tl_take_texture(take, TL_UNIT_PICTURE, GL_TEXTURE_2D, take->targets->light[0].texture);
    glDisable(GL_DEPTH_TEST);
    tl_share_block(take);
    if (tl_take_program(take, &tl_screen_vert, &tl_undevelop_frag))
        tl_cover(take);
    glEnable(GL_DEPTH_TEST);
}

static void draw_passes(tl_take *take) {
    const GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    const tl_shot *shot = take->shot;
    bool is_final = shot->stage == TL_STAGE_FINAL;
    bool has_relief = tl_may_draw(TL_RELIEFS) && take->pass->frame->relief && is_final;
    viewpoint camera;
    aim(take, &camera);
    tl_draw_into_scene(take);
    glClear(all);
    if (has_relief)
        draw_relief(take);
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
        draw_scene(take, &camera, TL_FOR_MOTION, false);
    }
    if (shot->stage == TL_STAGE_VELOCITY || shot->stage == TL_STAGE_SHADOW_MAP) {
        look_from(take, &camera);
        return;
    }
    tl_draw_into_scene(take);
    draw_scene(take, &camera, tl_shows_light(shot->stage) ? TL_FOR_LIGHT : TL_FOR_PARTS,
               has_relief);
    tl_resolve_scene(take);
}

void tl_draw_shot(tl_pass *pass) {
    tl_take take = {pass, pass->frame->shot, pass->renderer->studio,
                    tl_find_cast(pass->renderer, pass->target.owner),
                    .bound = {.unit = -1, .front = GL_CCW}};
    if (!take.cast)
        return;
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
