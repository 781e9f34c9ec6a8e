/* The pass that draws antialiased lines of any width: wireframes, normals and a frame's segments.
 */
#include "render/gl/context.h"

enum { BATCH_SIZE = 16 * TL_LINES_IN_ROW };

typedef struct {
    tl_line_list list;
    tl_line lines[BATCH_SIZE];
} line_batch;

static void draw(tl_draw_context *context, const tl_line_list *lines, const tl_mat4 *world) {
    if (!tl_use_program(context, &tl_line_vert, &tl_line_frag))
        return;
    tl_set_model_view(context, world);
    glBindTexture(GL_TEXTURE_2D, lines->texture);
    tl_draw_arrays(context, context->renderer->no_vertices.array, GL_TRIANGLES, 6 * lines->count);
}

static void draw_segments(tl_draw_context *context, const tl_segment *segments, int count) {
    line_batch *batch = context->pass->state;
    for (int i = 0; i < count; i++) {
        tl_line *line = &batch->lines[i];
        tl_relative_to_eye(context, segments[i].from, line->from);
        tl_relative_to_eye(context, segments[i].to, line->to);
        line->colour = segments[i].pen.colour;
        line->width = segments[i].pen.width;
    }
    tl_line_list_fill(&batch->list, batch->lines, count);
    tl_mat4 at_eye = tl_translation(context->eye);
    draw(context, &batch->list, &at_eye);
}

static void draw_lines(tl_draw_context *context) {
    const tl_frame *frame = context->frame;
    glActiveTexture(GL_TEXTURE0);
    for (int i = 0; i < frame->count.solids; i++) {
        const tl_solid *solid = &frame->solids[i];
        const tl_mesh *mesh = &context->renderer->meshes[solid->shape];
        if (solid->shows_wireframe)
            draw(context, &mesh->edges, &solid->world);
        if (solid->shows_normals)
            draw(context, &mesh->normals, &solid->world);
    }
    for (int first = 0; first < frame->count.segments; first += BATCH_SIZE) {
        int left = frame->count.segments - first;
        draw_segments(context, frame->segments + first, left < BATCH_SIZE ? left : BATCH_SIZE);
    }
}

static void destroy(void *state) {
    glDeleteTextures(1, &((line_batch *)state)->list.texture);
}

const tl_render_pass tl_pass_lines = {
    .state_size = sizeof(line_batch), .draw = draw_lines, .destroy = destroy};
