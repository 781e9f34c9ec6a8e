/* The pass that draws translucent triangles and point clouds. They are depth-tested but do not
 * write depth. */
#include "render/gl/context.h"

enum { BATCH_SIZE = 512 }; /* the most triangles in one draw call */

typedef struct {
    tl_vertex_array triangles, points;
    struct {
        float position[3];
        tl_colour colour;
    } vertices[3 * BATCH_SIZE]; /* the attributes of facet.vert */
} overlay_buffers;

static void draw_triangles(tl_draw_context *context, overlay_buffers *buffers,
                           const tl_triangle *triangles, int count) {
    if (!tl_use_program(context, &tl_facet_vert, &tl_facet_frag))
        return;
    for (int i = 0; i < 3 * count; i++) {
        tl_relative_to_eye(context, triangles[i / 3].corners[i % 3], buffers->vertices[i].position);
        buffers->vertices[i].colour = triangles[i / 3].colour;
    }
    tl_mat4 at_eye = tl_translation(context->eye);
    tl_set_model_view(context, &at_eye);
    tl_vertex_array_fill(&buffers->triangles, buffers->vertices, 3 * count, GL_STREAM_DRAW);
    tl_draw_arrays(context, buffers->triangles.array, GL_TRIANGLES, 3 * count);
}

static void draw_point_cloud(tl_draw_context *context, overlay_buffers *buffers) {
    const tl_cloud *cloud = &context->frame->cloud;
    if (cloud->count == 0 || !tl_use_program(context, &tl_speck_vert, &tl_speck_frag))
        return;
    tl_set_model_view(context, &cloud->world);
    glUniform1f(tl_uniform(context, "u_radius"), cloud->radius);
    glUniform4fv(tl_uniform(context, "u_palette"), TL_PALETTE_SIZE, &cloud->palette->r);
    tl_vertex_array_fill(&buffers->points, cloud->points, cloud->count, GL_STREAM_DRAW);
    tl_draw_arrays(context, buffers->points.array, GL_POINTS, cloud->count);
}

static void draw(tl_draw_context *context) {
    const tl_frame *frame = context->frame;
    overlay_buffers *buffers = context->pass->state;
    for (int first = 0; first < frame->count.triangles; first += BATCH_SIZE) {
        int left = frame->count.triangles - first;
        draw_triangles(context, buffers, frame->triangles + first,
                       left < BATCH_SIZE ? left : BATCH_SIZE);
    }
    draw_point_cloud(context, buffers);
}

static bool create(tl_renderer *renderer, void *state) {
    (void)renderer;
    overlay_buffers *buffers = state;
    buffers->triangles = tl_vertex_array_create((const int[]){3, 4, 0}, false);
    buffers->points = tl_vertex_array_create((const int[]){4, 0}, false);
    return true;
}

static void destroy(void *state) {
    overlay_buffers *buffers = state;
    tl_vertex_array_destroy(&buffers->triangles);
    tl_vertex_array_destroy(&buffers->points);
}

const tl_render_pass tl_pass_overlays = {
    .state_size = sizeof(overlay_buffers), .create = create, .draw = draw, .destroy = destroy};
