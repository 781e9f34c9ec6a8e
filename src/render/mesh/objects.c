/* Keeps a view's meshes on the GPU, and draws an object with the state that it asks for. */
#include "render/mesh/internal.h"

#include "render/mesh/own_shaders.h"

#include <stdlib.h>

/* Connects a program's samplers and uniform blocks to this pass's units and bindings, once. The
 * program must be in use. */
static void set_up(tl_program *program) {
    static const char *const samplers[] = {"u_texture", "u_second_texture", "u_skybox",
                                           "u_level_colours"};
    static const char *const blocks[] = {
        [TL_WORLD_BINDING] = "World", [TL_OBJECT_BINDING] = "Object"};
    if (program->is_set_up)
        return;
    program->is_set_up = true;
    for (int unit = 0; unit < TL_COUNT(samplers); unit++)
        glUniform1i(glGetUniformLocation(program->id, samplers[unit]), unit);
    for (GLuint binding = TL_WORLD_BINDING; binding <= TL_OBJECT_BINDING; binding++) {
        GLuint block = glGetUniformBlockIndex(program->id, blocks[binding]);
        if (block != GL_INVALID_INDEX)
            glUniformBlockBinding(program->id, block, binding);
    }
}

bool tl_use_mesh_program(tl_draw_context *context, const tl_shader *vertex,
                         const tl_shader *fragment) {
    if (!tl_use_program(context, vertex, fragment))
        return false;
    set_up(context->program);
    return true;
}

static void destroy_copy(void *resource) {
    tl_mesh_copy *copy = resource;
    tl_vertex_array_destroy(&copy->vertices);
    glDeleteBuffers(1, &copy->indices);
    glDeleteTextures(1, &copy->cube_map);
    for (int i = 0; i < TL_MAX_OWN_PROGRAMS; i++)
        glDeleteProgram(copy->own[i].program.id);
    free(copy);
}

static tl_mesh_copy *create_copy(tl_renderer *renderer, const void *owner,
                                 const tl_mesh_world *world) {
    tl_release_view_resources(renderer, owner, TL_MESHES_RESOURCE);
    tl_mesh_copy *copy = calloc(1, sizeof *copy);
    if (!copy)
        return NULL;
    copy->header =
        (tl_view_resource){renderer->view_resources, owner, TL_MESHES_RESOURCE, destroy_copy};
    renderer->view_resources = &copy->header;
    copy->serial = world->serial;
    copy->vertices = tl_vertex_array_create((const int[]){3, 3, 2, 4, 0}, false);
    tl_vertex_array_fill(&copy->vertices, NULL, world->vertex_count, GL_DYNAMIC_DRAW);
    glGenBuffers(1, &copy->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, copy->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, world->index_count * (GLsizeiptr)sizeof(uint32_t), NULL,
                 GL_DYNAMIC_DRAW);
    return copy;
}

static void upload_range(GLenum buffer, const void *list, GLsizeiptr item_size, int first,
                         int count) {
    if (count > 0)
        glBufferSubData(buffer, first * item_size, count * item_size,
                        (const char *)list + first * item_size);
}

tl_mesh_copy *tl_update_mesh_copy(tl_draw_context *context) {
    const tl_mesh_world *world = context->frame->meshes->world;
    const void *owner = context->target.owner;
    tl_mesh_copy *copy = tl_find_view_resource(context->renderer, owner, TL_MESHES_RESOURCE);
    if (!copy || copy->serial != world->serial)
        copy = create_copy(context->renderer, owner, world);
    if (!copy || copy->version == world->version)
        return copy;
    glBindVertexArray(copy->vertices.array);
    glBindBuffer(GL_ARRAY_BUFFER, copy->vertices.buffer);
    for (const tl_geometry *mesh = world->geometries; mesh; mesh = mesh->next) {
        if (mesh->version > copy->version)
            upload_range(GL_ARRAY_BUFFER, world->vertices, sizeof(tl_mesh_vertex),
                         mesh->first_vertex, mesh->vertex_count);
        if (mesh->index_version > copy->version)
            upload_range(GL_ELEMENT_ARRAY_BUFFER, world->indices, sizeof(uint32_t),
                         mesh->first_index, mesh->index_count);
    }
    copy->version = world->version;
    return copy;
}

/* Builds the program on its first use. Returns false if it does not compile. */
static bool use_own_program(const tl_mesh_world *world, tl_mesh_copy *copy, int index) {
    tl_program *program = &copy->own[index].program;
    GLint *locations = copy->own[index].locations;
    if (!copy->own[index].is_built) {
        copy->own[index].is_built = true;
        program->id = tl_link_own_program(world, index, &(tl_error){""});
        for (int i = 0; program->id && i < world->uniform_count; i++)
            locations[i] = glGetUniformLocation(program->id, world->uniforms[i].name);
    }
    if (!program->id)
        return false;
    glUseProgram(program->id);
    set_up(program);
    for (int i = 0; i < world->uniform_count; i++) {
        const double *value = world->uniforms[i].value;
        tl_uniform_type type = world->uniforms[i].type;
        if (type == TL_VEC3_UNIFORM)
            glUniform3f(locations[i], (float)value[0], (float)value[1], (float)value[2]);
        else if (type == TL_VEC2_UNIFORM)
            glUniform2f(locations[i], (float)value[0], (float)value[1]);
        else if (type == TL_FLOAT_UNIFORM)
            glUniform1f(locations[i], (float)value[0]);
        else
            glUniform1i(locations[i], (int)value[0]);
    }
    return true;
}

/* The shaders of this pass write straight alpha, not premultiplied alpha, as textbooks do. The
 * picture's own alpha stays 1. */
void tl_set_blending(tl_blending blending) {
    static const GLenum factors[][2] = {
        [TL_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [TL_BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE},
        [TL_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO},
        [TL_BLEND_OFF] = {GL_ONE, GL_ZERO},
    };
    glBlendFuncSeparate(factors[blending][0], factors[blending][1], GL_ZERO, GL_ONE);
}

static void draw_triangles(tl_draw_context *context, const tl_geometry *mesh) {
    bool is_grid = mesh->row_length > 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    const void *first_index = (void *)((size_t)mesh->first_index * sizeof(uint32_t));
    if (is_grid)
        glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, first_index);
    else
        glDrawArrays(GL_TRIANGLES, mesh->first_vertex, mesh->vertex_count);
    context->stats.draw_calls++;
    context->stats.triangles += (is_grid ? mesh->index_count : mesh->vertex_count) / 3;
}

void tl_draw_object(tl_draw_context *context, tl_mesh_copy *copy, const tl_mesh_object *object) {
    const tl_mesh_state *state = context->pass->state;
    bool is_own = object->program > 0 &&
                  use_own_program(context->frame->meshes->world, copy, object->program - 1);
    if (!is_own && !tl_use_mesh_program(context, &tl_shape_vert, &tl_shape_frag))
        return;
    glBindBufferBase(GL_UNIFORM_BUFFER, TL_OBJECT_BINDING, state->object_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof object->block, &object->block, GL_STREAM_DRAW);
    tl_texture levels = {NULL, object->block.shows_levels ? TL_LEVEL_COLOURS : TL_NO_PATTERN};
    tl_bind_texture(context, TL_LEVELS_UNIT, levels, &object->sampler);
    tl_bind_texture(context, TL_SECOND_UNIT, object->textures[1], &object->sampler);
    tl_bind_texture(context, TL_TEXTURE_UNIT, object->textures[0], &object->sampler);
    tl_set_blending(object->blending);
    glDepthMask(object->writes_depth);
    glDepthFunc(object->wins_ties ? GL_LEQUAL : GL_LESS);
    glBindVertexArray(copy->vertices.array);

    if (object->culling != TL_CULL_NONE)
        glEnable(GL_CULL_FACE);
    if (object->culling >= TL_CULL_FRONT) {
        glCullFace(GL_FRONT);
        draw_triangles(context, object->geometry);
        glCullFace(GL_BACK);
    }
    if (object->culling != TL_CULL_FRONT)
        draw_triangles(context, object->geometry);
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
}
