/* Draws the built-in textures and the cube map, and sets how a texture is sampled. */
#include "render/mesh/internal.h"

#include "render/gl/uploads.h"

enum { CUBE_LEVELS = 10, CUBE_SIDE = 1 << (CUBE_LEVELS - 1) };

/* Returns the number of mip levels of a 2D pattern. With n levels, its side is 2^(n − 1) texels. */
static int levels_of(tl_pattern pattern) {
    return pattern == TL_LETTER ? 4 : 9;
}

/* Draws a pattern into one mip level of a texture, or into one face of a cube map. */
static void draw_pattern(tl_draw_context *context, tl_pattern pattern, GLuint texture, int face,
                         int level, int side) {
    const tl_mesh_state *state = context->pass->state;
    if (!tl_use_mesh_program(context, &tl_screen_vert, &tl_pattern_frag))
        return;
    GLint screen = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    glBindFramebuffer(GL_FRAMEBUFFER, state->pattern_framebuffer);
    GLenum part = face < 0 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, part, texture, level);
    glViewport(0, 0, side, side);
    glDisable(GL_BLEND);
    glUniform1i(tl_uniform(context, "u_pattern"), (int)pattern);
    glUniform1i(tl_uniform(context, "u_face"), face);
    glUniform1i(tl_uniform(context, "u_level"), level);
    tl_draw_quads(context, &context->renderer->no_vertices, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)screen);
}

static GLuint new_pattern(tl_draw_context *context, tl_pattern pattern) {
    int side = 1 << (levels_of(pattern) - 1);
    GLuint texture = tl_new_texture(GL_RGBA8, side, side);
    glBindTexture(GL_TEXTURE_2D, context->renderer->white); /* A draw must not read its target. */
    bool draws_levels = pattern == TL_LEVEL_COLOURS;
    for (int level = 0; level < (draws_levels ? levels_of(pattern) : 1); level++)
        draw_pattern(context, pattern, texture, -1, level, side >> level);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (!draws_levels)
        glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

/* Without a source the cube map is one texel, because a sampler needs a complete texture. */
static void draw_cube_map(tl_draw_context *context, tl_mesh_copy *copy, tl_texture source,
                          bool has_source) {
    int side = has_source ? CUBE_SIDE : 1;
    glDeleteTextures(1, &copy->cube_map);
    glGenTextures(1, &copy->cube_map);
    glBindTexture(GL_TEXTURE_CUBE_MAP, copy->cube_map);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, has_source ? CUBE_LEVELS : 1, GL_RGBA8, side, side);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (!has_source)
        return;
    tl_bind_texture(context, TL_TEXTURE_UNIT, (tl_texture){source.asset},
                    &(tl_sampler){{TL_REPEAT, TL_CLAMP}});
    for (int face = 0; face < 6; face++)
        draw_pattern(context, source.pattern, copy->cube_map, face, 0, side);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
}

void tl_prepare_textures(tl_draw_context *context, tl_mesh_copy *copy) {
    tl_mesh_state *state = context->pass->state;
    const tl_mesh_world *world = context->frame->meshes->world;
    glActiveTexture(GL_TEXTURE0);
    for (tl_pattern pattern = TL_CHECKER; pattern < TL_PATTERN_COUNT; pattern++)
        if (world->patterns >> pattern & 1 && !state->patterns[pattern])
            state->patterns[pattern] = new_pattern(context, pattern);
    const tl_upload *picture = tl_find_upload(context, world->cube_map.asset);
    int source = picture ? -picture->serial : (int)world->cube_map.pattern;
    if (!copy->cube_map || copy->cube_source != source)
        draw_cube_map(context, copy, world->cube_map, source != 0);
    copy->cube_source = source;
}

void tl_bind_texture(tl_draw_context *context, int unit, tl_texture texture,
                     const tl_sampler *sampler) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    /* These are indexed by the filter within a level, and by the filter between levels. */
    static const GLint filters[2][3] = {
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
        {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST}};
    const tl_mesh_state *state = context->pass->state;
    GLuint pattern = state->patterns[texture.pattern];
    tl_bind_map(context, unit, texture.asset, pattern ? pattern : context->renderer->white);
    if (!pattern && !texture.asset)
        return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filters[sampler->filter][sampler->mipmaps]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filters[sampler->filter][TL_NO_MIPMAPS]);
}

GLuint tl_new_exact_texture(void) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}
