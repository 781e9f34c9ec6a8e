/* Draws strokes, and maps where they are so that labels can avoid them. */
#include "render/mesh/internal.h"
#include "render/mesh/meshes.h"

#include <string.h>

void tl_upload_strokes(tl_mesh_state *state, const tl_mesh_world *world) {
    int rows = (world->stroke_count + TL_STROKES_IN_ROW - 1) / TL_STROKES_IN_ROW;
    if (rows == 0)
        return;
    glBindTexture(GL_TEXTURE_2D, state->stroke_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 4 * TL_STROKES_IN_ROW, rows, 0, GL_RGBA, GL_FLOAT,
                 world->strokes);
}

void tl_draw_strokes(tl_draw_context *context, const tl_mesh_draw *draw) {
    const tl_mesh_state *state = context->pass->state;
    if (!tl_use_mesh_program(context, &tl_stroke_vert, &tl_stroke_frag))
        return;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, state->stroke_texture);
    tl_set_blending(TL_BLEND_ALPHA);
    glDepthMask(GL_FALSE);
    glBindVertexArray(context->renderer->no_vertices.array);
    glDrawArrays(GL_TRIANGLES, 6 * draw->first_stroke, 6 * draw->stroke_count);
    context->stats.draw_calls++;
    context->stats.triangles += 2 * draw->stroke_count;
}

/* Projects a point to the cells of the map. Returns false if it is behind the eye. */
static bool to_cells(mat4 view_projection, const float point[3], vec2 cell) {
    vec4 clip = {point[0], point[1], point[2], 1};
    glm_mat4_mulv(view_projection, clip, clip);
    for (int i = 0; i < 2; i++)
        cell[i] = (clip[i] / clip[3] + 1) / 2 * TL_CLUTTER_SIDE;
    return clip[3] > 0;
}

static void map_stroke(tl_mesh_state *state, mat4 view_projection, const tl_stroke *stroke) {
    vec2 from;
    vec2 to;
    if (!to_cells(view_projection, stroke->from, from) ||
        !to_cells(view_projection, stroke->to, to))
        return;
    float length = fabsf(to[0] - from[0]) + fabsf(to[1] - from[1]);
    int steps = length < 2 * TL_CLUTTER_SIDE ? (int)length + 1 : 2 * TL_CLUTTER_SIDE;
    for (int i = 0; i <= steps; i++) {
        float x = from[0] + (to[0] - from[0]) * (float)i / (float)steps;
        float y = from[1] + (to[1] - from[1]) * (float)i / (float)steps;
        /* To cover a dot or a ring costs a label eight times as much as to cover a line. */
        if (x >= 0 && x < TL_CLUTTER_SIDE && y >= 0 && y < TL_CLUTTER_SIDE)
            state->clutter[(int)y][(int)x] = stroke->kind >= TL_STROKE_DOT ? 8 : 1;
    }
}

void tl_map_clutter(tl_draw_context *context, mat4 view_projection) {
    tl_mesh_state *state = context->pass->state;
    const tl_mesh_view *view = context->frame->meshes;
    memset(state->clutter, 0, sizeof state->clutter);
    for (const tl_mesh_draw *draw = view->draws; draw < view->draws + view->draw_count; draw++) {
        const tl_stroke *strokes = view->world->strokes + draw->first_stroke;
        for (int i = 0; i < draw->stroke_count; i++)
            if (strokes[i].is_background == 0)
                map_stroke(state, view_projection, &strokes[i]);
    }
}

static int cell_at(float pixels, int side) {
    return tl_min((int)(pixels / (float)side * TL_CLUTTER_SIDE), TL_CLUTTER_SIDE - 1);
}

int tl_mesh_label_cost(const tl_draw_context *context, tl_area area) {
    if (!context->frame->meshes)
        return 0;
    const tl_mesh_state *state = tl_find_pass(context->renderer, &tl_pass_meshes)->state;
    float padding = (area.top - area.bottom) / 5; /* The letters do not fill the area. */
    int width = context->target.width;
    int height = context->target.height;
    int cost = 0;
    for (int y = cell_at(area.bottom + padding, height); y <= cell_at(area.top - padding, height);
         y++)
        for (int x = cell_at(area.left + padding, width); x <= cell_at(area.right - padding, width);
             x++)
            cost += state->clutter[y][x];
    return cost;
}
