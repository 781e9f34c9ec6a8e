/* What solids hide, and what hides nothing itself: facets, and the cloud of specks. */
#include "render/internal.h"

static void draw_triangles(tl_pass *pass, const tl_triangle *triangles, int count) {
    tl_renderer *renderer = pass->renderer;
    if (!tl_use_program(&renderer->programs, &tl_facet_vert, &tl_facet_frag))
        return;
    for (int i = 0; i < 3 * count; i++) {
        tl_from_eye(pass, triangles[i / 3].corners[i % 3], renderer->corner_batch[i].position);
        renderer->corner_batch[i].colour = triangles[i / 3].colour;
    }
    tl_mat4 at_eye = tl_translation(pass->eye);
    tl_set_model_view(pass, &at_eye);
    tl_vertex_array_fill(&renderer->corners, renderer->corner_batch, 3 * count, GL_STREAM_DRAW);
    glBindVertexArray(renderer->corners.array);
    glDrawArrays(GL_TRIANGLES, 0, 3 * count);
    pass->stats.draw_calls++;
    pass->stats.triangles += count;
}

void tl_draw_triangles(tl_pass *pass) {
    const tl_frame *frame = pass->frame;
    for (int first = 0; first < frame->count.triangles; first += TL_TRIANGLE_BATCH) {
        int left = frame->count.triangles - first;
        draw_triangles(pass, frame->triangles + first,
                       left < TL_TRIANGLE_BATCH ? left : TL_TRIANGLE_BATCH);
    }
}

void tl_draw_cloud(tl_pass *pass) {
    tl_renderer *renderer = pass->renderer;
    const tl_cloud *cloud = &pass->frame->cloud;
    if (cloud->count == 0 || !tl_use_program(&renderer->programs, &tl_speck_vert, &tl_speck_frag))
        return;
    tl_set_model_view(pass, &cloud->world);
    glUniform1f(tl_uniform(&renderer->programs, "u_radius"), cloud->radius);
    glUniform4fv(tl_uniform(&renderer->programs, "u_palette"), TL_PALETTE_SIZE, &cloud->palette->r);
    tl_vertex_array_fill(&renderer->points, cloud->points, cloud->count, GL_STREAM_DRAW);
    glBindVertexArray(renderer->points.array);
    glDrawArrays(GL_POINTS, 0, cloud->count);
    pass->stats.draw_calls++;
}
