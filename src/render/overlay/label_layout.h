/* Queues symbols and text as sprites on the screen, and keeps a list of the areas that they cover
 * so that labels can avoid one another. Lengths are in device pixels, with y up. */
#pragma once

#include "render/gl/context.h"
#include "render/overlay/text_atlas.h"

enum { TL_MAX_AREAS = 400, TL_SPRITE_BATCH = 512 };

/* The per-instance attributes of mark.vert: a symbol, a word or the plate behind a label. */
typedef struct {
    float box[4];   /* the centre and the half size on the screen */
    float cell[4];  /* the centre and the half size in the text atlas, for a word */
    float radii[2]; /* the inner and outer radii, for a shape */
    tl_colour colour;
} tl_sprite;

/* The state of the marks pass, which lasts from frame to frame. */
typedef struct {
    tl_vertex_array buffer;
    tl_sprite sprites[TL_SPRITE_BATCH];
    tl_text_atlas atlas;
} tl_label_resources;

typedef struct {
    float left, bottom, right, top;
} tl_area;

typedef struct {
    tl_draw_context *context;
    tl_label_resources *resources;
    int font_size;       /* the size at which the host rasterises the text */
    float magnification; /* the size on the screen divided by font_size; 1 except for large text */
    int sprite_count, box_count;
    tl_area taken[TL_MAX_AREAS];
} tl_label_layout;

tl_label_layout tl_label_layout_begin(tl_draw_context *context, tl_label_resources *resources);
/* Draws the queued sprites. */
void tl_label_layout_flush(tl_label_layout *layout);

bool tl_label_layout_is_free(const tl_label_layout *layout, tl_area area);
void tl_label_layout_reserve(tl_label_layout *layout, tl_area area);

/* Adds a box with round ends, and reserves its area. Points closer than `inner` to the box's
 * centre line are left empty, so a positive `inner` gives a ring. */
void tl_add_shape(tl_label_layout *layout, tl_area area, float inner, tl_colour colour);

/* Returns the area that a text's plate would cover. A plate is the translucent backing of a label,
 * which is dark, or white on a pale backdrop. */
tl_area tl_plate_at(tl_label_layout *layout, const char *text, float left, float bottom);
/* Adds the plate and its text. */
void tl_add_plate(tl_label_layout *layout, const char *text, tl_area area, tl_colour colour);
/* Adds the text alone, and reserves the plate's area. */
void tl_add_text(tl_label_layout *layout, const char *text, tl_area area, tl_colour colour);

/* Returns a mark's label or note in the reader's language, or `english` if it has no
 * translation. */
const char *tl_translate(const tl_label_layout *layout, const char *english);
