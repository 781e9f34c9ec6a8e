/* Sprites and text on the screen. */
#include "render/overlay/label_layout.h"

#include "base/scan.h"
#include "render/gl/uploads.h"
#include "render/overlay/font_metrics.h"

#define TEXT_SIZE 13.5F
#define PLATE_OPACITY 0.62F

bool tl_label_resources_create(tl_renderer *renderer, void *state) {
    (void)renderer;
    ((tl_label_resources *)state)->buffer =
        tl_vertex_array_create((const int[]){4, 4, 2, 4, 0}, true);
    return true;
}

void tl_label_resources_destroy(void *state) {
    tl_vertex_array_destroy(&((tl_label_resources *)state)->buffer);
}

tl_label_layout tl_label_layout_begin(tl_draw_context *context, tl_label_resources *resources) {
    return (tl_label_layout){
        .context = context, .resources = resources, .texel = TEXT_SIZE * context->pixel / FONT_EM};
}

void tl_label_layout_flush(tl_label_layout *layout) {
    tl_renderer *renderer = layout->context->renderer;
    if (layout->sprite_count > 0 &&
        tl_use_program(&renderer->programs, &tl_mark_vert, &tl_mark_frag)) {
        glUniform1f(tl_uniform(&renderer->programs, "u_field_pixels"),
                    2 * FONT_SPREAD * layout->texel);
        tl_bind_map(layout->context, 0, layout->context->frame->font, renderer->black);
        tl_vertex_array_fill(&layout->resources->buffer, layout->resources->sprites,
                             layout->sprite_count, GL_STREAM_DRAW);
        tl_draw_quads(layout->context, &layout->resources->buffer, layout->sprite_count);
    }
    layout->sprite_count = 0;
}

static void add_sprite(tl_label_layout *layout, tl_sprite sprite) {
    if (layout->sprite_count == TL_SPRITE_BATCH)
        tl_label_layout_flush(layout);
    layout->resources->sprites[layout->sprite_count++] = sprite;
}

bool tl_label_layout_is_free(const tl_label_layout *layout, tl_area area) {
    const tl_target *target = &layout->context->target;
    bool fits = area.left >= 0 && area.bottom >= 0 && area.right <= (float)target->width &&
                area.top <= (float)target->height;
    for (int i = 0; fits && i < layout->box_count; i++) {
        const tl_area *other = &layout->taken[i];
        fits = area.left >= other->right || area.right <= other->left ||
               area.bottom >= other->top || area.top <= other->bottom;
    }
    return fits;
}

void tl_label_layout_reserve(tl_label_layout *layout, tl_area area) {
    if (layout->box_count < TL_MAX_AREAS)
        layout->taken[layout->box_count++] = area;
}

void tl_add_shape(tl_label_layout *layout, tl_area area, float inner, tl_colour colour) {
    float half_width = (area.right - area.left) / 2;
    float half_height = (area.top - area.bottom) / 2;
    float halo = 2 * layout->context->pixel;
    add_sprite(layout, (tl_sprite){.box = {area.left + half_width, area.bottom + half_height,
                                           half_width + halo, half_height + halo},
                                   .radii = {inner, half_height},
                                   .colour = colour});
    tl_label_layout_reserve(layout, area);
}

static int glyph_of(unsigned code_point) {
    /* The table starts with ASCII in order, from the space. */
    if (code_point >= ' ' && code_point <= '~')
        return (int)code_point - ' ';
    for (int i = 0; i < TL_COUNT(font_glyphs); i++)
        if (font_glyphs[i].code_point == code_point)
            return i;
    return '?' - ' ';
}

static float advance_of(const tl_label_layout *layout, int glyph) {
    return (float)font_glyphs[glyph].advance / FONT_ADVANCES_PER_TEXEL * layout->texel;
}

static void add_text(tl_label_layout *layout, const char *text, float x, float baseline,
                     tl_colour colour) {
    const float half = FONT_CELL / 2.0F;
    while (*text) {
        int glyph = glyph_of(tl_scan_code_point(&text));
        int column = glyph % FONT_COLUMNS;
        int row = glyph / FONT_COLUMNS;
        add_sprite(layout, (tl_sprite){.box = {x + (half - FONT_LEFT) * layout->texel,
                                               baseline + (FONT_BASELINE - half) * layout->texel,
                                               half * layout->texel, half * layout->texel},
                                       .cell = {((float)column + 0.5F) / FONT_COLUMNS,
                                                ((float)row + 0.5F) / FONT_ROWS,
                                                0.5F / FONT_COLUMNS, 0.5F / FONT_ROWS},
                                       .colour = colour});
        x += advance_of(layout, glyph);
    }
}

static float width_of(const tl_label_layout *layout, const char *text) {
    float width = 0;
    while (*text)
        width += advance_of(layout, glyph_of(tl_scan_code_point(&text)));
    return width;
}

/* Of the plate behind a text, in ems. */
#define PLATE_PADDING 0.45F
#define PLATE_HEIGHT 1.32F

tl_area tl_plate_at(const tl_label_layout *layout, const char *text, float left, float bottom) {
    float em = FONT_EM * layout->texel;
    return (tl_area){left, bottom, left + width_of(layout, text) + 2 * PLATE_PADDING * em,
                     bottom + PLATE_HEIGHT * em};
}

void tl_add_plate(tl_label_layout *layout, const char *text, tl_area area, tl_colour colour) {
    float em = FONT_EM * layout->texel;
    float paper = tl_outline_grey(layout->context->frame);
    tl_add_shape(
        layout, area, -em,
        (tl_colour){fmaxf(paper, 0.02F), fmaxf(paper, 0.03F), fmaxf(paper, 0.06F), PLATE_OPACITY});
    add_text(layout, text, area.left + PLATE_PADDING * em, area.bottom + 0.31F * em, colour);
}
