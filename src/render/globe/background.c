/* What lies behind everything: the stars and the Sun, or a flat map. */
#include "render/internal.h"

#define GLARE_RADIANS 0.3F

static void draw_stars(tl_pass *pass) {
    const tl_upload *stars = tl_find_upload(pass, pass->frame->sky.stars);
    if (!stars || !tl_use_program(&pass->renderer->programs, &tl_stars_vert, &tl_stars_frag))
        return;
    tl_set_model_view(pass, &pass->frame->sky.rotation);
    glBindVertexArray(stars->vertices.array);
    glDrawArrays(GL_POINTS, 0, stars->vertices.count);
    pass->stats.draw_calls++;
}

static void draw_sun(tl_pass *pass) {
    tl_programs *programs = &pass->renderer->programs;
    vec3 direction;
    tl_from_eye(pass, tl_add(pass->eye, pass->frame->light.direction), direction);
    glm_mat4_mulv3(pass->view, direction, 0, direction);
    bool is_ahead = direction[2] < 0;
    if (pass->frame->sky.sun_radius == 0 || !is_ahead ||
        !tl_use_program(programs, &tl_billboard_vert, &tl_sun_frag))
        return;
    glUniform1f(tl_uniform(programs, "u_sun_radius"), (float)pass->frame->sky.sun_radius);
    tl_draw_billboard(pass, direction, GLARE_RADIANS);
}

static void draw_chart(tl_pass *pass) {
    tl_renderer *renderer = pass->renderer;
    if (!pass->frame->chart.map ||
        !tl_use_program(&renderer->programs, &tl_chart_vert, &tl_chart_frag))
        return;
    tl_bind_map(pass, 1, pass->frame->chart.lights_map, renderer->black);
    tl_bind_map(pass, 0, pass->frame->chart.map, renderer->black);
    tl_draw_quads(pass, &renderer->no_vertices, 1);
}

void tl_draw_sky(tl_pass *pass) {
    if (tl_may_draw(TL_CHARTS))
        draw_chart(pass);
    if (tl_may_draw(TL_GLOBES)) {
        draw_stars(pass);
        draw_sun(pass);
    }
}
