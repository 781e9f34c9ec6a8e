/* Lines of any width with smooth edges: wireframes, normals, and the frame's segments. */
#include "render/internal.h"

static void draw(tl_pass *pass, const tl_line_list *lines, const tl_mat4 *world) {
    if (!tl_use_program(&pass->renderer->programs, &tl_line_vert, &tl_line_frag))
        return;
    tl_set_model_view(pass, world);
    glBindTexture(GL_TEXTURE_2D, lines->texture);
    glBindVertexArray(pass->renderer->no_vertices.array);
    glDrawArrays(GL_TRIANGLES, 0, 6 * lines->count);
    pass->stats.draw_calls++;
    pass->stats.triangles += 2 * lines->count;
}

static void draw_segments(tl_pass *pass, const tl_segment *segments, int count) {
    tl_renderer *renderer = pass->renderer;
    for (int i = 0; i < count; i++) {
        tl_line *line = &renderer->line_batch[i];
        tl_from_eye(pass, segments[i].from, line->from);
        tl_from_eye(pass, segments[i].to, line->to);
        line->colour = segments[i].pen.colour;
        line->width = segments[i].pen.width;
    }
    tl_line_list_fill(&renderer->lines, renderer->line_batch, count);
    tl_mat4 at_eye = tl_translation(pass->eye);
    draw(pass, &renderer->lines, &at_eye);
}

void tl_draw_lines(tl_pass *pass) {
    const tl_frame *frame = pass->frame;
    glActiveTexture(GL_TEXTURE0);
    for (int i = 0; i < frame->count.solids; i++) {
        const tl_solid *solid = &frame->solids[i];
        const tl_mesh *mesh = &pass->renderer->meshes[solid->shape];
        if (solid->shows_wireframe)
            draw(pass, &mesh->edges, &solid->world);
        if (solid->shows_normals)
            draw(pass, &mesh->normals, &solid->world);
    }
    for (int first = 0; first < frame->count.segments; first += TL_LINE_BATCH) {
        int left = frame->count.segments - first;
        draw_segments(pass, frame->segments + first, left < TL_LINE_BATCH ? left : TL_LINE_BATCH);
    }
}
