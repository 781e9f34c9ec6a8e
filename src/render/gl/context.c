#include "render/gl/context.h"

#include "formats/model/vertex.h"

#include <assert.h>
#include <cglm/cam.h>
#include <string.h>

/* The uniform block Frame of shaders_es/common/frame.glsl, in std140 layout. */
typedef struct {
    mat4 projection;
    float light_direction[3], light_strength;
    float viewport[2], pixel, ambient_light;
    float label_scale, paper, padding[2];
} frame_block;

const tl_pass_row *tl_find_pass(const tl_renderer *renderer, const tl_render_pass *pass) {
    const tl_pass_row *active = renderer->passes;
    while (active->pass != pass)
        active++;
    return active;
}

void *tl_find_view_resource(const tl_renderer *renderer, const void *owner, tl_resource_kind kind) {
    tl_view_resource *resource = renderer->view_resources;
    while (resource && (resource->owner != owner || resource->kind != kind))
        resource = resource->next;
    return resource;
}

void tl_release_view_resources(tl_renderer *renderer, const void *owner, tl_resource_kind kind) {
    for (tl_view_resource **link = &renderer->view_resources; *link;) {
        tl_view_resource *resource = *link;
        if ((!owner || resource->owner == owner) &&
            (kind == TL_ANY_RESOURCE || resource->kind == kind)) {
            *link = resource->next;
            resource->destroy(resource);
        } else {
            link = &resource->next;
        }
    }
}

bool tl_use_program(tl_draw_context *context, const tl_shader *vertex, const tl_shader *fragment) {
    context->program = tl_find_program(&context->renderer->programs, vertex, fragment);
    if (context->renderer->programs.only_compiles)
        return false;
    glUseProgram(context->program->id);
    return context->program->id != 0;
}

GLint tl_uniform(tl_draw_context *context, const char *name) {
    tl_program *program = context->program;
    int i = 0;
    while (program->uniform_names[i] && strcmp(program->uniform_names[i], name) != 0)
        i++;
    assert(i < TL_MAX_UNIFORMS - 1);
    if (!program->uniform_names[i]) {
        program->uniform_names[i] = name;
        program->uniform_locations[i] = glGetUniformLocation(program->id, name);
    }
    return program->uniform_locations[i];
}

void tl_relative_to_eye(const tl_draw_context *context, tl_vec3 point, float out[3]) {
    tl_put_vec3(out, tl_sub(point, context->eye));
}

static void to_float_matrix(const tl_draw_context *context, const tl_mat4 *world, mat4 out) {
    glm_mat4_identity(out);
    for (int column = 0; column < 3; column++)
        tl_put_vec3(out[column], tl_column(world, column));
    tl_relative_to_eye(context, tl_column(world, 3), out[3]);
}

void tl_model_view(tl_draw_context *context, const tl_mat4 *world, mat4 out) {
    mat4 model;
    to_float_matrix(context, world, model);
    glm_mat4_mul(context->view, model, out);
}

void tl_set_model_view(tl_draw_context *context, const tl_mat4 *world) {
    mat4 model_view;
    tl_model_view(context, world, model_view);
    glUniformMatrix4fv(tl_uniform(context, "u_model_view"), 1, GL_FALSE, model_view[0]);
}

void tl_draw_arrays(tl_draw_context *context, GLuint array, GLenum mode, int count) {
    glBindVertexArray(array);
    glDrawArrays(mode, 0, count);
    context->stats.draw_calls++;
    context->stats.triangles += mode == GL_TRIANGLES ? count / 3 : 0;
}

void tl_draw_quads(tl_draw_context *context, const tl_vertex_array *instances, int count) {
    glBindVertexArray(instances->array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    context->stats.draw_calls++;
    context->stats.triangles += 2 * count;
}

void tl_draw_billboard(tl_draw_context *context, const float centre[3], float half_edge) {
    glUniform4f(tl_uniform(context, "u_billboard"), centre[0], centre[1], centre[2], half_edge);
    tl_draw_quads(context, &context->renderer->no_vertices, 1);
}

void tl_set_camera(tl_draw_context *context) {
    const tl_camera *camera = &context->frame->camera;
    context->eye = tl_camera_eye(camera);
    to_float_matrix(context, &camera->pose, context->view);
    glm_mat4_transpose(context->view);

    double aspect = (double)context->target.width / context->target.height;
    double portrait_scale = 1 / fmin(aspect, 1);
    float top = (float)(camera->flat_span * portrait_scale);
    if (top > 0)
        glm_ortho(-top * (float)aspect, top * (float)aspect, -top, top, (float)camera->near,
                  (float)camera->far, context->projection);
    else
        glm_perspective((float)(2 * atan(tan(camera->field_of_view / 2) * portrait_scale)),
                        (float)aspect, (float)camera->near, (float)camera->far,
                        context->projection);
}

void tl_upload_frame_block(tl_draw_context *context, tl_vec3 to_light) {
    frame_block block = {
        .light_strength = (float)context->frame->light.strength,
        .viewport = {(float)context->target.width, (float)context->target.height},
        .pixel = context->pixel,
        .label_scale = (float)context->frame->label_scale,
        .paper = tl_outline_grey(context->frame),
        .ambient_light = (float)context->frame->light.ambient,
    };
    glm_mat4_copy(context->projection, block.projection);
    tl_put_vec3(block.light_direction, to_light);
    glm_mat4_mulv3(context->view, block.light_direction, 0, block.light_direction);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, context->renderer->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
