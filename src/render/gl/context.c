#include "render/gl/context.h"

#include <cglm/cam.h>

/* The uniform block Frame of shaders_es/common/frame.glsl, in std140 layout. */
typedef struct {
    mat4 projection;
    float light_direction[3], light_strength;
    float viewport[2], pixel, ambient_light;
    float label_scale, paper, padding[2];
} frame_block;

const struct tl_active_pass *tl_find_pass(const tl_renderer *renderer, const tl_render_pass *pass) {
    const struct tl_active_pass *active = renderer->passes;
    while (active->pass != pass)
        active++;
    return active;
}

static void to_floats(tl_vec3 v, float out[3]) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

void tl_relative_to_eye(const tl_draw_context *context, tl_vec3 point, float out[3]) {
    to_floats(tl_sub(point, context->eye), out);
}

static void to_float_matrix(const tl_draw_context *context, const tl_mat4 *world, mat4 out) {
    glm_mat4_identity(out);
    for (int column = 0; column < 3; column++)
        to_floats(tl_column(world, column), out[column]);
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
    glUniformMatrix4fv(tl_uniform(&context->renderer->programs, "u_model_view"), 1, GL_FALSE,
                       model_view[0]);
}

void tl_draw_quads(tl_draw_context *context, const tl_vertex_array *instances, int count) {
    glBindVertexArray(instances->array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    context->stats.draw_calls++;
    context->stats.triangles += 2 * count;
}

void tl_draw_billboard(tl_draw_context *context, const float centre[3], float half_edge) {
    glUniform4f(tl_uniform(&context->renderer->programs, "u_billboard"), centre[0], centre[1],
                centre[2], half_edge);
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
    to_floats(to_light, block.light_direction);
    glm_mat4_mulv3(context->view, block.light_direction, 0, block.light_direction);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, context->renderer->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
