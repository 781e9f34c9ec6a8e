/* Sprites and text on the screen. */
#include "render/overlay/label_layout.h"

#include "base/scan.h"
#include "render/overlay/font_metrics.h"

#define TEXT_SIZE 13.5F
#define PLATE_OPACITY 0.62F

tl_page tl_page_begin(tl_pass *pass) {
    return (tl_page){.pass = pass, .texel = TEXT_SIZE * pass->pixel / FONT_EM};
}

void tl_page_flush(tl_page *page) {
    tl_renderer *renderer = page->pass->renderer;
    if (page->sprite_count > 0 &&
        tl_use_program(&renderer->programs, &tl_mark_vert, &tl_mark_frag)) {
        glUniform1f(tl_uniform(&renderer->programs, "u_field_pixels"),
                    2 * FONT_SPREAD * page->texel);
        tl_bind_map(page->pass, 0, page->pass->frame->font, renderer->black);
        tl_vertices_fill(&renderer->sprites, renderer->sprite_batch, page->sprite_count,
                         GL_STREAM_DRAW);
        tl_draw_quads(page->pass, &renderer->sprites, page->sprite_count);
    }
    page->sprite_count = 0;
}

static void add_sprite(tl_page *page, tl_sprite sprite) {
    if (page->sprite_count == TL_SPRITE_BATCH)
        tl_page_flush(page);
    page->pass->renderer->sprite_batch[page->sprite_count++] = sprite;
}

bool tl_page_is_free(const tl_page *page, tl_area area) {
    const tl_target *target = &page->pass->target;
    bool fits = area.left >= 0 && area.bottom >= 0 && area.right <= (float)target->width &&
                area.top <= (float)target->height;
    for (int i = 0; fits && i < page->box_count; i++) {
        const tl_area *other = &page->taken[i];
        fits = area.left >= other->right || area.right <= other->left ||
               area.bottom >= other->top || area.top <= other->bottom;
    }
    return fits;
}

void tl_page_take(tl_page *page, tl_area area) {
    if (page->box_count < TL_MOST_AREAS)
        page->taken[page->box_count++] = area;
}

void tl_add_shape(tl_page *page, tl_area area, float inner, tl_colour colour) {
    float half_width = (area.right - area.left) / 2;
    float half_height = (area.top - area.bottom) / 2;
    float halo = 2 * page->pass->pixel;
    add_sprite(page, (tl_sprite){.box = {area.left + half_width, area.bottom + half_height,
                                         half_width + halo, half_height + halo},
                                 .radii = {inner, half_height},
                                 .colour = colour});
    tl_page_take(page, area);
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

static float advance_of(const tl_page *page, int glyph) {
    return (float)font_glyphs[glyph].advance / FONT_ADVANCES_PER_TEXEL * page->texel;
}

static void add_text(tl_page *page, const char *text, float x, float baseline, tl_colour colour) {
    const float half = FONT_CELL / 2.0F;
    while (*text) {
        int glyph = glyph_of(tl_scan_code_point(&text));
        int column = glyph % FONT_COLUMNS;
        int row = glyph / FONT_COLUMNS;
        add_sprite(page, (tl_sprite){.box = {x + (half - FONT_LEFT) * page->texel,
                                             baseline + (FONT_BASELINE - half) * page->texel,
                                             half * page->texel, half * page->texel},
                                     .cell = {((float)column + 0.5F) / FONT_COLUMNS,
                                              ((float)row + 0.5F) / FONT_ROWS, 0.5F / FONT_COLUMNS,
                                              0.5F / FONT_ROWS},
                                     .colour = colour});
        x += advance_of(page, glyph);
    }
}

static float width_of(const tl_page *page, const char *text) {
    float width = 0;
    while (*text)
        width += advance_of(page, glyph_of(tl_scan_code_point(&text)));
    return width;
}

/* Of the plate behind a text, in ems. */
#define PLATE_PADDING 0.45F
#define PLATE_HEIGHT 1.32F

tl_area tl_plate_at(const tl_page *page, const char *text, float left, float bottom) {
    float em = FONT_EM * page->texel;
    return (tl_area){left, bottom, left + width_of(page, text) + 2 * PLATE_PADDING * em,
                     bottom + PLATE_HEIGHT * em};
}

void tl_add_plate(tl_page *page, const char *text, tl_area area, tl_colour colour) {
    float em = FONT_EM * page->texel;
    float paper = tl_paper(page->pass->frame);
    tl_add_shape(
        page, area, -em,
        (tl_colour){fmaxf(paper, 0.02F), fmaxf(paper, 0.03F), fmaxf(paper, 0.06F), PLATE_OPACITY});
    add_text(page, text, area.left + PLATE_PADDING * em, area.bottom + 0.31F * em, colour);
}
