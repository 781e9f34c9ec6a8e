#include "render/globe/matte.h"

#include "render/gl/uploads.h"
#include "render/globe/solids.h"
#include "scenes/figures.h"

#define SMALL_PIXELS 5 /* below this radius on the screen, a coarse mesh looks round */

enum { BATCH_SIZE = 2048 };

/* The per-instance attributes of matte.vert. */
typedef struct {
    float columns[4][3]; /* of the model-view matrix */
    tl_colour colour;
    float glows, is_faceted;
} matte_instance;

/* The solids that are waiting to be drawn. */
typedef struct {
    tl_vertex_array buffer;
    tl_shape shape;
    const tl_asset *map;
    int count;
    matte_instance instances[BATCH_SIZE];
} matte_batch;

void tl_flush_matte(tl_draw_context *context) {
    matte_batch *batch = tl_find_pass(context->renderer, &tl_pass_matte)->state;
    tl_renderer *renderer = context->renderer;
    int count = batch->count;
    batch->count = 0;
    if (count == 0 || !tl_use_program(context, &tl_matte_vert, &tl_matte_frag))
        return;
    const tl_mesh *mesh = &renderer->meshes[batch->shape];
    const tl_upload *map = tl_find_upload(context, batch->map);
    vec3 light;
    tl_relative_to_eye(context, context->frame->light.position, light);
    glm_mat4_mulv3(context->view, light, 0, light);
    glUniform4f(tl_uniform(context, "u_point_light"), light[0], light[1], light[2],
                context->frame->light.is_point);
    glUniform1i(tl_uniform(context, "u_map_channels"), map ? tl_asset_channels(map->asset) : 0);
    tl_bind_map(context, 0, batch->map, renderer->white);
    tl_vertex_array_fill(&batch->buffer, batch->instances, count, GL_STREAM_DRAW);
    glBindVertexArray(mesh->vertices.array);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL, count);
    context->stats.draw_calls++;
    context->stats.triangles += count * (mesh->index_count / 3);
}

/* Level of detail: a small sphere is drawn with the mesh that has few faces. */
static tl_shape mesh_for(const tl_draw_context *context, const tl_solid *solid) {
    if (solid->shape != TL_SPHERE)
        return solid->shape;
    double span = tl_camera_span(&context->frame->camera, tl_column(&solid->world, 3));
    double shorter_side = fmin(context->target.width, context->target.height);
    double pixels = tl_solid_radius(solid) / span * shorter_side / 2;
    return pixels < SMALL_PIXELS * context->target.pixel_ratio ? TL_GEM : TL_SPHERE;
}

void tl_queue_matte(tl_draw_context *context, const tl_solid *solid) {
    matte_batch *batch = tl_find_pass(context->renderer, &tl_pass_matte)->state;
    tl_shape mesh = mesh_for(context, solid);
    const tl_material *material = &solid->material;
    if (mesh != batch->shape || material->map != batch->map || batch->count == BATCH_SIZE)
        tl_flush_matte(context);
    batch->shape = mesh;
    batch->map = material->map;
    matte_instance *instance = &batch->instances[batch->count++];
    mat4 model_view;
    tl_model_view(context, &solid->world, model_view);
    for (int column = 0; column < 4; column++)
        glm_vec3_copy(model_view[column], instance->columns[column]);
    instance->colour = material->diffuse;
    instance->glows = material->glows;
    instance->is_faceted = solid->shape == TL_GEM ? 1 : 0;
}

static void draw_by_mesh(tl_draw_context *context) {
    const tl_frame *frame = context->frame;
    for (tl_shape mesh = 0; !frame->ignores_depth && mesh < TL_SHAPE_COUNT; mesh++) {
        tl_shape other = mesh == TL_GEM ? TL_SPHERE : mesh;
        for (const tl_solid *solid = frame->solids; solid < frame->solids + frame->count.solids;
             solid++)
            if ((solid->shape == mesh || solid->shape == other) &&
                solid->material.shading == TL_MATTE && !tl_is_translucent(solid) &&
                mesh_for(context, solid) == mesh)
                tl_queue_matte(context, solid);
    }
    tl_flush_matte(context);
}

static bool create(tl_renderer *renderer, void *state) {
    static const int sizes[] = {3, 3, 3, 3, 4, 2, 0};
    matte_batch *batch = state;
    batch->buffer = tl_vertex_array_create(sizes, true);
    tl_vertex_array_fill(&batch->buffer, batch->instances, 1, GL_STREAM_DRAW);
    if (!tl_create_further_meshes(renderer->meshes))
        return false;
    for (int shape = 0; shape < TL_SHAPE_COUNT; shape++)
        tl_vertex_array_attach(&renderer->meshes[shape].vertices, &batch->buffer, sizes, 3);
    return true;
}

static void destroy(void *state) {
    tl_vertex_array_destroy(&((matte_batch *)state)->buffer);
}

const tl_render_pass tl_pass_matte = {
    .state_size = sizeof(matte_batch), .create = create, .draw = draw_by_mesh, .destroy = destroy};
