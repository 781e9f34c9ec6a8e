/* What all shots share, and OpenGL's state during one. */
#include "render/pbr/pbr_resources.h"

#include <stdlib.h>

enum { BLOCK_BINDING = 2 };

/* OpenGL ES 3.0 has float textures, but draws into them only with an extension. */
static bool can_draw_floats(GLuint framebuffer) {
    GLint screen = 0;
    GLuint texture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, 1, 1);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    bool can = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glDeleteTextures(1, &texture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)screen);
    return can;
}

tl_pbr_resources *tl_pbr_resources_create(void) {
    tl_pbr_resources *resources = calloc(1, sizeof *resources);
    if (!resources)
        return NULL;
    glGenBuffers(1, &resources->block);
    glGenBuffers(1, &resources->room_block);
    glGenFramebuffers(1, &resources->baking_framebuffer);
    resources->has_floats = can_draw_floats(resources->baking_framebuffer);

    /* The shadow map is read in two ways: compared and filtered, and as it is. */
    glGenSamplers(2, resources->shadow_samplers);
    glSamplerParameteri(resources->shadow_samplers[0], GL_TEXTURE_COMPARE_MODE,
                        GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint i = 0; i < 2; i++) {
        GLuint sampler = resources->shadow_samplers[i];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, i ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, i ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glBindSampler(TL_UNIT_SHADOW + i, sampler);
    }
    return resources;
}

void tl_pbr_resources_destroy(tl_pbr_resources *resources) {
    for (int i = 0; i < TL_KEPT_TARGETS; i++)
        tl_delete_targets(&resources->targets[i]);
    glDeleteBuffers(2, (GLuint[]){resources->block, resources->room_block});
    glDeleteFramebuffers(1, &resources->baking_framebuffer);
    glDeleteSamplers(2, resources->shadow_samplers);
    glDeleteSamplers(TL_SAMPLER_KINDS, resources->samplers);
    free(resources);
}

static void set_up(tl_program *program) {
    static const char *const samplers[TL_UNIT_COUNT] = {
        "u_picture",      "u_second",           "u_motion",     "u_radiance",
        "u_irradiance",   "u_brdf_table",       "u_poses",      "u_poses_before",
        "u_base_map",     "u_roughness_map",    "u_normal_map", "u_occlusion_map",
        "u_emissive_map", "u_transmission_map", "u_shadow_map", "u_shadow_depths"};
    for (int unit = 0; unit < TL_UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program->id, samplers[unit]), unit);
    glUniform1i(glGetUniformLocation(program->id, "u_morphs"), TL_UNIT_MORPHS);
    GLuint block = glGetUniformBlockIndex(program->id, "Shot");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(program->id, block, BLOCK_BINDING);
    block = glGetUniformBlockIndex(program->id, "Room");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(program->id, block, TL_ROOM_BINDING);
    program->is_set_up = true;
}

bool tl_take_program(tl_pbr_pass *pass, const tl_shader *vertex, const tl_shader *fragment) {
    if (pass->bound.vertex == vertex && pass->bound.fragment == fragment)
        return true;
    tl_programs *programs = &pass->draw_pass->renderer->programs;
    pass->bound.material = NULL;
    pass->bound.pose[0] = -1;
    pass->bound.vertex = NULL;
    if (!tl_use_program(programs, vertex, fragment))
        return false;
    if (!programs->current->is_set_up)
        set_up(programs->current);
    pass->bound.vertex = vertex;
    pass->bound.fragment = fragment;
    return true;
}

GLint tl_take_uniform(tl_pbr_pass *pass, const char *name) {
    return tl_uniform(&pass->draw_pass->renderer->programs, name);
}

void tl_take_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLuint texture) {
    if (pass->bound.textures[unit] == texture)
        return;
    if (pass->bound.unit != unit)
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    pass->bound.unit = unit;
    pass->bound.textures[unit] = texture;
}

GLuint tl_take_new_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLenum format, int levels,
                           int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    pass->bound.textures[unit] = 0; /* it may have the name of one that was just deleted */
    tl_take_texture(pass, unit, kind, texture);
    glTexStorage2D(kind, levels, format, width, height);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void tl_share_block(tl_pbr_pass *pass) {
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_BINDING, pass->resources->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof pass->block, &pass->block, GL_STREAM_DRAW);
}

void tl_cover_viewport(tl_pbr_pass *pass) {
    tl_cull(pass, GL_NONE);
    tl_draw_quads(pass->draw_pass, &pass->draw_pass->renderer->no_vertices, 1);
}

static void shrink(const tl_pbr_pass *pass, tl_vec3 offset, float out[3]) {
    out[0] = (float)(offset.x / pass->pbr->radius);
    out[1] = (float)(offset.y / pass->pbr->radius);
    out[2] = (float)(offset.z / pass->pbr->radius);
}

void tl_to_pbr_space(const tl_pbr_pass *pass, tl_vec3 point, float out[3]) {
    shrink(pass, tl_sub(point, pass->draw_pass->eye), out);
}

void tl_matrix_to_pbr_space(const tl_pbr_pass *pass, const tl_mat4 *world, mat4 out) {
    glm_mat4_identity(out);
    for (int column = 0; column < 3; column++)
        shrink(pass, tl_column(world, column), out[column]);
    tl_to_pbr_space(pass, tl_column(world, 3), out[3]);
}
