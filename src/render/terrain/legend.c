/* A terrain's legend and scale bar, at the left of the picture. */
#include "render/overlay/marks.h"

#include "base/round.h"
#include "render/terrain/terrain_maps.h"

#include <stdio.h>

/* These lengths are in nominal pixels. Multiplying by `context->pixel` gives device pixels. */
#define MARGIN 8.0F
#define BAR_WIDTH 13.0F
#define TALLEST_LEGEND 170.0F
#define LONGEST_SCALE 150.0F

static void add_words(tl_label_layout *layout, const char *text, float left, float bottom,
                      tl_colour colour) {
    tl_add_plate(layout, text, tl_plate_at(layout, text, left, bottom), colour);
}

static void add_tick(tl_label_layout *layout, tl_area bar, double share, double number,
                     tl_colour colour) {
    float pixel = layout->context->pixel;
    float y = bar.bottom + (float)share * (bar.top - bar.bottom);
    char text[32];
    snprintf(text, sizeof text, "%s%.10g", number < 0 ? "−" : "", fabs(number));
    tl_area plate =
        tl_plate_at(layout, text, bar.right + 6 * pixel, y - tl_plate_at(layout, "", 0, 0).top / 2);
    if (!tl_label_layout_is_free(layout, plate))
        return;
    float left = bar.right - 2 * pixel;
    tl_area tick = {left, y - 0.6F * pixel, bar.right + 4 * pixel, y + 0.6F * pixel};
    tl_add_shape(layout, tick, -pixel, colour);
    tl_add_plate(layout, text, plate, colour);
}

static void add_legend(tl_label_layout *layout, const tl_mark *mark) {
    enum { LEVELS = 8 }; /* must equal LEVELS in shaders_es/terrain/ramps.glsl */
    tl_draw_context *context = layout->context;
    const tl_terrain *terrain = context->frame->terrain;
    float margin = MARGIN * context->pixel;
    float line = tl_plate_at(layout, "", 0, 0).top;
    float height = fminf(TALLEST_LEGEND * context->pixel, 0.36F * (float)context->target.height);
    tl_area bar = {margin, 2 * margin + 2 * line, margin + BAR_WIDTH * context->pixel};
    bar.top = bar.bottom + height;
    if (tl_use_terrain_program(context, &tl_legend_vert, &tl_legend_frag)) {
        glUniform4f(tl_uniform(context, "u_area"), bar.left, bar.bottom, bar.right, bar.top);
        tl_draw_quads(context, &context->renderer->no_vertices, 1);
    }
    tl_label_layout_reserve(layout, bar);
    add_words(layout, tl_translate(layout, mark->label), margin, bar.top + 0.6F * line,
              mark->colour);
    if (terrain->colouring == TL_BY_LEVEL) {
        for (int level = 0; level < LEVELS; level++)
            add_tick(layout, bar, (level + 0.5) / LEVELS, 1 << level, mark->colour);
        return;
    }
    double span = terrain->ramp_to - terrain->ramp_from;
    double step = tl_round_step(span * fmax(2.6 * line / height, 0.3));
    for (int i = 0; i <= LEVELS; i++) {
        double value = step * (ceil(terrain->ramp_from / step) + i);
        if (value <= terrain->ramp_to)
            add_tick(layout, bar, (value - terrain->ramp_from) / span, value, mark->colour);
    }
}

static void add_scale_bar(tl_label_layout *layout, const tl_mark *mark) {
    tl_draw_context *context = layout->context;
    float pixel = context->pixel;
    double shorter_side = fmin(context->target.width, context->target.height);
    double metres_per_pixel =
        2 * tl_camera_span(&context->frame->camera, mark->position) / shorter_side * mark->radius;
    double metres =
        tl_round_step(metres_per_pixel * fmin(LONGEST_SCALE * pixel, 0.4 * context->target.width));
    float left = MARGIN * pixel;
    tl_area bar = {left, left, left + (float)(metres / metres_per_pixel), left + 3.5F * pixel};
    tl_add_shape(layout, bar, -4 * pixel, mark->colour);
    char text[96];
    snprintf(text, sizeof text, "%g %s %s", metres < 1000 ? metres : metres / 1000,
             metres < 1000 ? "m" : "km", tl_translate(layout, mark->label));
    add_words(layout, text, left, left + 7 * pixel, mark->colour);
}

void tl_add_terrain_key(tl_label_layout *layout, const tl_mark *mark) {
    (mark->symbol == TL_LEGEND ? add_legend : add_scale_bar)(layout, mark);
}
