/* The flat page over the picture that symbols and words are put on, and the parts of it that are
 * taken. Lengths are device pixels, with y up. */
#pragma once

#include "render/gl/context.h"

enum { TL_MAX_AREAS = 160, TL_SPRITE_BATCH = 512 };

/* The per-instance attributes of mark.vert: a symbol, a letter or the plate behind a label. */
typedef struct {
    float box[4], cell[4], radii[2];
    tl_colour colour;
} tl_sprite;

/* The state of the marks pass, which lasts from frame to frame. */
typedef struct {
    tl_vertex_array buffer;
    tl_sprite sprites[TL_SPRITE_BATCH];
} tl_label_resources;

bool tl_label_resources_create(tl_renderer *renderer, void *state);
void tl_label_resources_destroy(void *state);

typedef struct {
    float left, bottom, right, top;
} tl_area;

typedef struct {
    tl_draw_context *context;
    tl_label_resources *resources;
    float texel; /* the size of one of the font's texels */
    int sprite_count, box_count;
    tl_area taken[TL_MAX_AREAS];
} tl_label_layout;

tl_label_layout tl_label_layout_begin(tl_draw_context *context, tl_label_resources *resources);
/* Draws what has been added. */
void tl_label_layout_flush(tl_label_layout *layout);

bool tl_label_layout_is_free(const tl_label_layout *layout, tl_area area);
void tl_label_layout_reserve(tl_label_layout *layout, tl_area area);

/* A box with round ends, hollow within `inner` of its middle line. It takes its area. */
void tl_add_shape(tl_label_layout *layout, tl_area area, float inner, tl_colour colour);

/* The area of a text on its plate, and the two themselves. */
tl_area tl_plate_at(const tl_label_layout *layout, const char *text, float left, float bottom);
void tl_add_plate(tl_label_layout *layout, const char *text, tl_area area, tl_colour colour);
