/* Image-based light by the split sum of Karis, "Real Shading in Unreal Engine 4" (2013). The
 * surroundings are drawn into a cube, and that is blurred into two others. */
#include "render/pbr/pbr_resources.h"

/* The same constants are in shaders_es/pbr/ggx.glsl. */
enum { CUBE_SIDE = 256, ROUGHNESS_LEVELS = 7, TABLE_SIDE = 32 };
enum { CUBE_LEVELS = 9, IRRADIANCE_SIDE = 16 };

static const tl_upload *panorama_of(const tl_take *take) {
    return take->shot->sky.panorama ? tl_find_upload(take->pass, take->shot->sky.panorama) : NULL;
}

static bool use_sky(tl_take *take) {
    static const tl_shader *const skies[] = {[TL_MARS_SKY] = &tl_mars_sky_frag,
                                             [TL_STUDIO_SKY] = &tl_studio_sky_frag,
                                             [TL_WHITE_SKY] = &tl_flat_frag};
    const tl_upload *panorama = panorama_of(take);
    const tl_shader *fragment = panorama ? &tl_panorama_frag : skies[take->shot->sky.kind];
    if (!tl_take_program(take, &tl_far_vert, fragment))
        return false;
    if (panorama)
        tl_take_texture(take, TL_UNIT_PICTURE, GL_TEXTURE_2D, panorama->texture);
    float white = take->block.gain * take->block.sky_gain;
    if (fragment == &tl_flat_frag)
        glUniform4f(tl_take_uniform(take, "u_colour"), white, white, white, 1);
    return true;
}

void tl_draw_surroundings(tl_take *take) {
    if (use_sky(take))
        tl_cover_viewport(take);
}

static void draw_faces(tl_take *take, GLuint cube, int level, int side) {
    /* Right, up and ahead, by table 3.21 of the OpenGL ES 3.0 specification. */
    static const float axes[6][3][3] = {
        {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
        {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    glViewport(0, 0, side, side);
    for (GLenum face = 0; face < 6; face++) {
        for (int i = 0; i < 9; i++)
            take->block.to_direction[i / 3][i % 3] = axes[face][i / 3][i % 3];
        tl_share_block(take);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, level);
        tl_cover_viewport(take);
    }
}

static GLuint new_cube(tl_take *take, int levels, int side) {
    return tl_take_new_texture(take, TL_UNIT_RADIANCE, GL_TEXTURE_CUBE_MAP, take->format, levels,
                               side, side);
}

static void bake(tl_take *take, tl_environment *maps) {
    glDeleteTextures(2, (GLuint[]){maps->radiance, maps->irradiance});
    maps->radiance = new_cube(take, ROUGHNESS_LEVELS, CUBE_SIDE);
    maps->irradiance = new_cube(take, 1, IRRADIANCE_SIDE);
    GLuint source = new_cube(take, CUBE_LEVELS, CUBE_SIDE);
    tl_shot_block seen = take->block;
    take->block = (tl_shot_block){
        .gain = 1 / seen.headroom, .sky_gain = 1, .sky_turn = {1, 0}, .ground = -0.4F};
    glm_vec3_copy(seen.sun, take->block.sun);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, take->studio->baking_framebuffer);
    if (use_sky(take))
        draw_faces(take, source, 0, CUBE_SIDE);
    glActiveTexture(GL_TEXTURE0 + TL_UNIT_RADIANCE);
    take->bound.unit = TL_UNIT_RADIANCE;
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    for (int level = 0;
         level < ROUGHNESS_LEVELS && tl_take_program(take, &tl_far_vert, &tl_prefilter_frag);
         level++) {
        glUniform1i(tl_take_uniform(take, "u_level"), level);
        draw_faces(take, maps->radiance, level, CUBE_SIDE >> level);
    }
    if (tl_take_program(take, &tl_far_vert, &tl_irradiance_frag))
        draw_faces(take, maps->irradiance, 0, IRRADIANCE_SIDE);
    glDeleteTextures(1, &source);
    take->block = seen;
}

/* Eight bits are enough for it, and need no extension. */
static void bake_table(tl_take *take) {
    take->cast->brdf_table =
        tl_take_new_texture(take, TL_UNIT_BRDF, GL_TEXTURE_2D, GL_RGBA8, 1, TABLE_SIDE, TABLE_SIDE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, take->studio->baking_framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           take->cast->brdf_table, 0);
    glViewport(0, 0, TABLE_SIDE, TABLE_SIDE);
    if (tl_take_program(take, &tl_screen_vert, &tl_brdf_table_frag))
        tl_cover_viewport(take);
}

void tl_prepare_environment(tl_take *take) {
    const tl_surroundings *sky = &take->shot->sky;
    const tl_upload *panorama = panorama_of(take);
    tl_environment *maps = &take->cast->environment;
    int source = panorama ? panorama->serial : -(int)sky->kind;
    double elevation = !panorama && sky->kind == TL_MARS_SKY ? sky->sun_elevation : 0;
    if (!take->cast->brdf_table)
        bake_table(take);
    /* The sky's program also draws in every frame, so an edit of it does not show as a stale bake.
     */
    const tl_programs *programs = &take->pass->renderer->programs;
    GLuint edited_sky = programs->edits && use_sky(take) ? programs->current->id : 0;
    if (maps->format != take->format || maps->source != source ||
        maps->sun_elevation != elevation || maps->edited_sky != edited_sky)
        bake(take, maps);
    *maps = (tl_environment){maps->radiance, maps->irradiance, take->format,
                             source,         elevation,        edited_sky};
    tl_take_texture(take, TL_UNIT_RADIANCE, GL_TEXTURE_CUBE_MAP, maps->radiance);
    tl_take_texture(take, TL_UNIT_IRRADIANCE, GL_TEXTURE_CUBE_MAP, maps->irradiance);
    tl_take_texture(take, TL_UNIT_BRDF, GL_TEXTURE_2D, take->cast->brdf_table);
}
