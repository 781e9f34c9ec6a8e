#include "render/internal.h"

#include "base/angle.h"

#include <cglm/cam.h>
#include <stdlib.h>

/* The block Frame of shaders_es/common/frame.glsl, in std140 layout. */
typedef struct {
    mat4 projection;
    float light_direction[3], light_strength;
    float viewport[2], pixel, ambient_light;
    float label_scale, paper, padding[2];
} frame_block;

tl_renderer *tl_renderer_create(void) {
    tl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        return NULL;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->largest_texture);
    glGenBuffers(1, &renderer->frame_block);
    renderer->black = tl_plain_texture(0);
    renderer->white = tl_plain_texture(255);
    renderer->sprites = tl_vertex_array_create((const int[]){4, 4, 2, 4, 0}, true);
    renderer->corners = tl_vertex_array_create((const int[]){3, 4, 0}, false);
    renderer->points = tl_vertex_array_create((const int[]){4, 0}, false);
    static const int instance_sizes[] = {3, 3, 3, 3, 4, 2, 0};
    renderer->instances = tl_vertex_array_create(instance_sizes, true);
    tl_vertex_array_fill(&renderer->instances, renderer->instance_batch, 1, GL_STREAM_DRAW);
    renderer->no_vertices = tl_vertex_array_create((const int[]){0}, false);
    for (int shape = 0; shape < (tl_may_draw(TL_MATTE_SOLIDS) ? TL_SHAPE_COUNT : TL_DISC + 1);
         shape++) {
        if (!tl_mesh_create(&renderer->meshes[shape], (tl_shape)shape)) {
            tl_renderer_destroy(renderer);
            return NULL;
        }
        tl_vertex_array_attach(&renderer->meshes[shape].vertices, &renderer->instances,
                               instance_sizes, 3);
    }
    return renderer;
}

void tl_renderer_destroy(tl_renderer *renderer) {
    if (!renderer)
        return;
    tl_release_all_assets(renderer);
    tl_programs_destroy(&renderer->programs);
    for (int shape = 0; shape < TL_SHAPE_COUNT; shape++)
        tl_mesh_destroy(&renderer->meshes[shape]);
    tl_line_list_destroy(&renderer->lines);
    tl_vertex_array_destroy(&renderer->sprites);
    tl_vertex_array_destroy(&renderer->corners);
    tl_vertex_array_destroy(&renderer->points);
    tl_vertex_array_destroy(&renderer->instances);
    tl_vertex_array_destroy(&renderer->no_vertices);
    glDeleteBuffers(1, &renderer->frame_block);
    glDeleteTextures(2, (const GLuint[]){renderer->black, renderer->white});
    free(renderer);
}

static void to_floats(tl_vec3 v, float out[3]) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

void tl_from_eye(const tl_pass *pass, tl_vec3 point, float out[3]) {
    to_floats(tl_sub(point, pass->eye), out);
}

static void to_float_matrix(const tl_pass *pass, const tl_mat4 *world, mat4 out) {
    glm_mat4_identity(out);
    for (int column = 0; column < 3; column++)
        to_floats(tl_column(world, column), out[column]);
    tl_from_eye(pass, tl_column(world, 3), out[3]);
}

void tl_model_view(tl_pass *pass, const tl_mat4 *world, mat4 out) {
    mat4 model;
    to_float_matrix(pass, world, model);
    glm_mat4_mul(pass->view, model, out);
}

void tl_set_model_view(tl_pass *pass, const tl_mat4 *world) {
    mat4 model_view;
    tl_model_view(pass, world, model_view);
    glUniformMatrix4fv(tl_uniform(&pass->renderer->programs, "u_model_view"), 1, GL_FALSE,
                       model_view[0]);
}

void tl_draw_quads(tl_pass *pass, const tl_vertex_array *instances, int count) {
    glBindVertexArray(instances->array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    pass->stats.draw_calls++;
    pass->stats.triangles += 2 * count;
}

void tl_draw_billboard(tl_pass *pass, const float centre[3], float half_edge) {
    glUniform4f(tl_uniform(&pass->renderer->programs, "u_billboard"), centre[0], centre[1],
                centre[2], half_edge);
    tl_draw_quads(pass, &pass->renderer->no_vertices, 1);
}

static void aim(tl_pass *pass) {
    const tl_camera *camera = &pass->frame->camera;
    pass->eye = tl_camera_eye(camera);
    to_float_matrix(pass, &camera->pose, pass->view);
    glm_mat4_transpose(pass->view);

    double aspect = (double)pass->target.width / pass->target.height;
    double tallness = 1 / fmin(aspect, 1);
    float top = (float)(camera->flat_span * tallness);
    if (top > 0)
        glm_ortho(-top * (float)aspect, top * (float)aspect, -top, top, (float)camera->near,
                  (float)camera->far, pass->projection);
    else
        glm_perspective((float)(2 * atan(tan(camera->field_of_view / 2) * tallness)), (float)aspect,
                        (float)camera->near, (float)camera->far, pass->projection);
}

/* Lines and labels grow with a large picture, so that the back of a lecture hall reads them. */
static float pixel_for(const tl_frame *frame, tl_target target) {
    double shorter_side = target.width < target.height ? target.width : target.height;
    double ratio = target.pixel_ratio;
    return (float)(tl_clamp(shorter_side / 640, 0.9 * ratio, 1.7 * ratio) * frame->label_scale);
}

void tl_share_frame(tl_pass *pass, tl_vec3 to_light) {
    frame_block block = {
        .light_strength = (float)pass->frame->light.strength,
        .viewport = {(float)pass->target.width, (float)pass->target.height},
        .pixel = pass->pixel,
        .label_scale = (float)pass->frame->label_scale,
        .paper = tl_paper(pass->frame),
        .ambient_light = (float)pass->frame->light.ambient,
    };
    glm_mat4_copy(pass->projection, block.projection);
    to_floats(to_light, block.light_direction);
    glm_mat4_mulv3(pass->view, block.light_direction, 0, block.light_direction);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, pass->renderer->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

static void clear(tl_colour colour) {
    glDepthMask(GL_TRUE);
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_frame(tl_pass *pass, int left, int bottom) {
    aim(pass);
    tl_share_frame(pass, pass->frame->light.direction);
    glViewport(left, bottom, pass->target.width, pass->target.height);
    glDisable(GL_DEPTH_TEST);
    tl_draw_sky(pass);
    glEnable(GL_DEPTH_TEST);
    if (tl_may_draw(TL_PBR) && pass->frame->pbr)
        tl_draw_pbr(pass);
    else if (tl_may_draw(TL_TERRAIN))
        tl_draw_terrain(pass);
    tl_draw_solids(pass);
    if (tl_may_draw(TL_CHARTS)) {
        tl_draw_triangles(pass);
        tl_draw_cloud(pass);
    }
    tl_draw_lines(pass);
    glDisable(GL_DEPTH_TEST);
    tl_draw_marks(pass);
}

static void draw_inset(tl_pass *pass) {
    tl_box box = tl_inset_box(pass->frame, pass->target.width, pass->target.height);
    int left = (int)box.left;
    int bottom = (int)box.bottom;
    int border = (int)ceil(pass->target.pixel_ratio);
    pass->frame = pass->frame->inset.frame;
    pass->target = (tl_target){(int)ceil(box.width), (int)ceil(box.height),
                               pass->target.pixel_ratio, pass->target.owner};
    /* In a small inset the caption shrinks, as a second line would cover the picture. */
    pass->pixel = fminf(pass->pixel, (float)box.width / 120);
    glEnable(GL_SCISSOR_TEST);
    for (int rim = border; rim >= 0; rim -= border) {
        glScissor(left - rim, bottom - rim, pass->target.width + 2 * rim,
                  pass->target.height + 2 * rim);
        clear(rim ? (tl_colour){0.4F, 0.4F, 0.4F} : pass->frame->backdrop);
    }
    draw_frame(pass, left, bottom);
    glDisable(GL_SCISSOR_TEST);
}

bool tl_render(tl_renderer *renderer, const tl_frame *frame, tl_target target,
               tl_render_stats *stats, tl_error *error) {
    tl_pass pass = {
        .renderer = renderer, .frame = frame, .target = target, .pixel = pixel_for(frame, target)};
    if (tl_may_draw(TL_TERRAIN))
        tl_prepare_terrain(&pass);
    clear(frame->backdrop);
    /* Shaders multiply their colour by its opacity, so an opacity of 0 adds light. */
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (frame->inset.share < 1)
        draw_frame(&pass, 0, 0);
    if (tl_may_draw(TL_INSETS) && frame->inset.aspect > 0)
        draw_inset(&pass);

    *stats = pass.stats;
    const char *failure = renderer->programs.error.message;
    return !*failure || tl_fail(error, "%s", failure);
}
