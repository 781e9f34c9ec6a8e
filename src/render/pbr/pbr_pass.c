#include "render/pbr/pbr_pass.h"

#include "scenes/terrain/terrain.h"

enum { BLOCK_BINDING = 2 };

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

bool tl_pbr_use_program(tl_pbr_pass *pass, const tl_shader *vertex, const tl_shader *fragment) {
    if (pass->bound.vertex == vertex && pass->bound.fragment == fragment)
        return true;
    pass->bound.material = NULL;
    pass->bound.pose[0] = -1;
    pass->bound.vertex = NULL;
    if (!tl_use_program(pass->context, vertex, fragment))
        return false;
    if (!pass->context->program->is_set_up)
        set_up(pass->context->program);
    pass->bound.vertex = vertex;
    pass->bound.fragment = fragment;
    return true;
}

void tl_pbr_bind_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLuint texture) {
    if (pass->bound.textures[unit] == texture)
        return;
    if (pass->bound.unit != unit)
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    pass->bound.unit = unit;
    pass->bound.textures[unit] = texture;
}

GLuint tl_pbr_new_texture(tl_pbr_pass *pass, int unit, GLenum kind, GLenum format, int levels,
                          int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    pass->bound.textures[unit] = 0; /* GL may have reused the name of a deleted texture */
    tl_pbr_bind_texture(pass, unit, kind, texture);
    glTexStorage2D(kind, levels, format, width, height);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void tl_upload_pbr_block(tl_pbr_pass *pass) {
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_BINDING, pass->resources->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof pass->block, &pass->block, GL_STREAM_DRAW);
}

void tl_pbr_draw_quad(tl_pbr_pass *pass) {
    tl_cull(pass, GL_NONE);
    tl_draw_quads(pass->context, &pass->context->renderer->no_vertices, 1);
}

void tl_cull(tl_pbr_pass *pass, GLenum faces) {
    if (faces == pass->bound.culled)
        return;
    if (faces == GL_NONE) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
        glCullFace(faces);
    }
    pass->bound.culled = faces;
}

void tl_set_viewpoint(tl_pbr_pass *pass, tl_viewpoint *view) {
    glm_mat4_copy(view->to_clip, pass->block.to_clip);
    glm_mat4_copy(view->to_clip_before, pass->block.to_clip_before);
    glm_mat4_copy(view->to_direction, pass->block.to_direction);
    glm_vec3_copy(view->eye, pass->block.eye);
    const tl_terrain *terrain = pass->context->frame->terrain;
    pass->block.has_horizon = terrain && terrain->clipmap->facts.is_generated && !pass->is_mirrored;
    tl_upload_pbr_block(pass);
}

void tl_fill_with_colour(tl_pbr_pass *pass, const tl_shader *vertex, vec3 colour, mat4 mirror) {
    if (!tl_pbr_use_program(pass, vertex, &tl_flat_frag))
        return;
    glUniform4f(tl_uniform(pass->context, "u_colour"), colour[0], colour[1], colour[2], 1);
    if (mirror)
        glUniformMatrix4fv(tl_uniform(pass->context, "u_mirror"), 1, GL_FALSE, mirror[0]);
    tl_pbr_draw_quad(pass);
}

static void divide_by_radius(const tl_pbr_pass *pass, tl_vec3 offset, float out[3]) {
    out[0] = (float)(offset.x / pass->pbr->radius);
    out[1] = (float)(offset.y / pass->pbr->radius);
    out[2] = (float)(offset.z / pass->pbr->radius);
}

void tl_to_pbr_space(const tl_pbr_pass *pass, tl_vec3 point, float out[3]) {
    divide_by_radius(pass, tl_sub(point, pass->context->eye), out);
}

void tl_matrix_to_pbr_space(const tl_pbr_pass *pass, const tl_mat4 *world, mat4 out) {
    glm_mat4_identity(out);
    for (int column = 0; column < 3; column++)
        divide_by_radius(pass, tl_column(world, column), out[column]);
    tl_to_pbr_space(pass, tl_column(world, 3), out[3]);
}
