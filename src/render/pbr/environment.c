#include "render/pbr/environment.h"

#include "render/gl/uploads.h"

/* These must equal the constants of the same names in shaders_es/pbr/ggx.glsl. */
enum { CUBE_SIDE = 256, ROUGHNESS_LEVELS = 7, TABLE_SIDE = 32 };
enum { CUBE_LEVELS = 9, IRRADIANCE_SIDE = 16 };

static const tl_upload *panorama_of(const tl_pbr_pass *pass) {
    return pass->pbr->sky.panorama ? tl_find_upload(pass->context, pass->pbr->sky.panorama) : NULL;
}

static bool use_sky(tl_pbr_pass *pass) {
    static const tl_shader *const skies[] = {[TL_DUSTY_SKY] = &tl_mars_sky_frag,
                                             [TL_STUDIO_SKY] = &tl_studio_sky_frag,
                                             [TL_WHITE_SKY] = &tl_flat_frag};
    const tl_upload *panorama = panorama_of(pass);
    const tl_shader *fragment = panorama ? &tl_panorama_frag : skies[pass->pbr->sky.kind];
    if (!tl_pbr_use_program(pass, &tl_far_vert, fragment))
        return false;
    if (panorama)
        tl_pbr_bind_texture(pass, TL_UNIT_PICTURE, GL_TEXTURE_2D, panorama->texture);
    float white = pass->block.gain * pass->block.sky_gain;
    if (fragment == &tl_flat_frag)
        glUniform4f(tl_uniform(pass->context, "u_colour"), white, white, white, 1);
    return true;
}

void tl_draw_backdrop(tl_pbr_pass *pass, tl_purpose purpose) {
    const tl_pbr_frame *pbr = pass->pbr;
    tl_colour plain = pass->context->frame->backdrop;
    if (purpose == TL_FOR_MOTION) {
        if (tl_pbr_use_program(pass, &tl_far_vert, &tl_sky_motion_frag))
            tl_pbr_draw_quad(pass);
    } else if (pass->is_cut_out && !pass->is_mirrored) {
        float level =
            pass->context->target.backdrop == TL_COVERAGE_ON_WHITE ? 1 / pass->block.headroom : 0;
        tl_fill_with_colour(pass, &tl_far_vert, (vec3){level, level, level}, NULL);
    } else if (pbr->stage == TL_STAGE_FINAL && !pbr->sky.is_hidden) {
        if (use_sky(pass))
            tl_pbr_draw_quad(pass);
    } else {
        float share = pbr->stage == TL_STAGE_FINAL ? 1 / pass->block.headroom : 0;
        vec3 light = {powf(plain.r, 2.2F), powf(plain.g, 2.2F), powf(plain.b, 2.2F)};
        glm_vec3_scale(light, share, light);
        tl_fill_with_colour(pass, &tl_far_vert, light, NULL);
    }
}

static void draw_faces(tl_pbr_pass *pass, GLuint cube, int level, int side) {
    /* The right, up and forward axes of each cube face, from table 3.21 of the OpenGL ES 3.0
     * specification. */
    static const float axes[6][3][3] = {
        {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
        {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    glViewport(0, 0, side, side);
    for (GLenum face = 0; face < 6; face++) {
        for (int i = 0; i < 9; i++)
            pass->block.to_direction[i / 3][i % 3] = axes[face][i / 3][i % 3];
        tl_upload_pbr_block(pass);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, level);
        tl_pbr_draw_quad(pass);
    }
}

static GLuint new_cube(tl_pbr_pass *pass, int levels, int side) {
    return tl_pbr_new_texture(pass, TL_UNIT_RADIANCE, GL_TEXTURE_CUBE_MAP, pass->format, levels,
                              side, side);
}

static void bake(tl_pbr_pass *pass, tl_environment_maps *maps) {
    glDeleteTextures(2, (GLuint[]){maps->radiance, maps->irradiance});
    maps->radiance = new_cube(pass, ROUGHNESS_LEVELS, CUBE_SIDE);
    maps->irradiance = new_cube(pass, 1, IRRADIANCE_SIDE);
    GLuint source = new_cube(pass, CUBE_LEVELS, CUBE_SIDE);
    tl_pbr_block seen = pass->block;
    pass->block = (tl_pbr_block){
        .gain = 1 / seen.headroom, .sky_gain = 1, .sky_turn = {1, 0}, .ground = -0.4F};
    glm_vec3_copy(seen.sun, pass->block.sun);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, pass->resources->baking_framebuffer);
    if (use_sky(pass))
        draw_faces(pass, source, 0, CUBE_SIDE);
    glActiveTexture(GL_TEXTURE0 + TL_UNIT_RADIANCE);
    pass->bound.unit = TL_UNIT_RADIANCE;
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    for (int level = 0; level < ROUGHNESS_LEVELS; level++) {
        if (!tl_pbr_use_program(pass, &tl_far_vert, &tl_prefilter_frag))
            break;
        glUniform1i(tl_uniform(pass->context, "u_level"), level);
        draw_faces(pass, maps->radiance, level, CUBE_SIDE >> level);
    }
    if (tl_pbr_use_program(pass, &tl_far_vert, &tl_irradiance_frag))
        draw_faces(pass, maps->irradiance, 0, IRRADIANCE_SIDE);
    glDeleteTextures(1, &source);
    pass->block = seen;
}

/* Precomputes the BRDF lookup table. Eight bits per channel are precise enough, and rendering to
 * them needs no GL extension. */
static void bake_table(tl_pbr_pass *pass) {
    pass->gpu_models->brdf_table =
        tl_pbr_new_texture(pass, TL_UNIT_BRDF, GL_TEXTURE_2D, GL_RGBA8, 1, TABLE_SIDE, TABLE_SIDE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, pass->resources->baking_framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           pass->gpu_models->brdf_table, 0);
    glViewport(0, 0, TABLE_SIDE, TABLE_SIDE);
    if (tl_pbr_use_program(pass, &tl_screen_vert, &tl_brdf_table_frag))
        tl_pbr_draw_quad(pass);
}

static void compile_programs(tl_pbr_pass *pass) {
    use_sky(pass);
    tl_pbr_use_program(pass, &tl_far_vert, &tl_prefilter_frag);
    tl_pbr_use_program(pass, &tl_far_vert, &tl_irradiance_frag);
    tl_pbr_use_program(pass, &tl_screen_vert, &tl_brdf_table_frag);
}

void tl_prepare_environment(tl_pbr_pass *pass) {
    /* tl_compile_ahead draws nothing, so the baking is left to the first real frame. */
    if (pass->context->renderer->programs.only_compiles) {
        compile_programs(pass);
        return;
    }
    const tl_environment *sky = &pass->pbr->sky;
    const tl_upload *panorama = panorama_of(pass);
    tl_environment_maps *maps = &pass->gpu_models->environment;
    int source = panorama ? panorama->serial : -(int)sky->kind;
    double elevation = !panorama && sky->kind == TL_DUSTY_SKY ? sky->sun_elevation : 0;
    if (!pass->gpu_models->brdf_table)
        bake_table(pass);
    /* shader_edits.c reports baked textures as stale only when an edited program does not run in
     * the frame. The sky's program runs in every frame, so an edit to the sky is detected here
     * instead, by a change in the program's id. */
    GLuint edited_sky =
        pass->context->renderer->programs.edits && use_sky(pass) ? pass->context->program->id : 0;
    if (maps->format != pass->format || maps->source != source ||
        maps->sun_elevation != elevation || maps->edited_sky != edited_sky)
        bake(pass, maps);
    *maps = (tl_environment_maps){maps->radiance, maps->irradiance, pass->format,
                                  source,         elevation,        edited_sky};
    tl_pbr_bind_texture(pass, TL_UNIT_RADIANCE, GL_TEXTURE_CUBE_MAP, maps->radiance);
    tl_pbr_bind_texture(pass, TL_UNIT_IRRADIANCE, GL_TEXTURE_CUBE_MAP, maps->irradiance);
    tl_pbr_bind_texture(pass, TL_UNIT_BRDF, GL_TEXTURE_2D, pass->gpu_models->brdf_table);
}
