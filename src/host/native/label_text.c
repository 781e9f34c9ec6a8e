/* Rasterises the text of labels with Pango, in the fonts of the system. */
#include "render/overlay/text_rasteriser.h"

#include <pango/pangocairo.h>
#include <stdbool.h>

/* Lays out a text. Hinting is off, as in a browser, so that text has the same proportions at
 * every size. */
static PangoLayout *lay_out(const char *text, int size) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, false);
    PangoFontDescription *font = pango_font_description_from_string("system-ui,sans-serif Medium");
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    char *valid = g_utf8_make_valid(text, -1);

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    pango_font_description_free(font);
    cairo_font_options_destroy(options);
    g_object_unref(context);
    return layout;
}

float tl_host_text_width(const char *text, int size) {
    PangoLayout *layout = lay_out(text, size);
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    g_object_unref(layout);
    return (float)width / PANGO_SCALE;
}

void tl_host_draw_text(const char *text, int size, int left, int baseline, int width, int height,
                       uint8_t *coverage) {
    PangoLayout *layout = lay_out(text, size);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_move_to(cairo, left, baseline);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_surface_flush(surface);
    const uint8_t *rows = cairo_image_surface_get_data(surface);
    int stride = cairo_image_surface_get_stride(surface);
    for (int i = 0; i < width * height; i++)
        coverage[i] = rows ? rows[i / width * stride + i % width] : 0;
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_object_unref(layout);
}
