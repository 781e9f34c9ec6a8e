/* The flat page over the picture that symbols and words are put on, and the parts of it that are
 * taken. Lengths are device pixels, with y up. */
#pragma once

#include "render/internal.h"

enum { TL_MAX_AREAS = 160 };

typedef struct {
    float left, bottom, right, top;
} tl_area;

typedef struct {
    tl_pass *pass;
    float texel; /* the size of one of the font's texels */
    int sprite_count, box_count;
    tl_area taken[TL_MAX_AREAS];
} tl_label_layout;

tl_label_layout tl_label_layout_begin(tl_pass *pass);
/* Draws what has been added. */
void tl_label_layout_flush(tl_label_layout *layout);

bool tl_label_layout_is_free(const tl_label_layout *layout, tl_area area);
void tl_label_layout_reserve(tl_label_layout *layout, tl_area area);

/* A box with round ends, hollow within `inner` of its middle line. It takes its area. */
void tl_add_shape(tl_label_layout *layout, tl_area area, float inner, tl_colour colour);

/* The area of a text on its plate, and the two themselves. */
tl_area tl_plate_at(const tl_label_layout *layout, const char *text, float left, float bottom);
void tl_add_plate(tl_label_layout *layout, const char *text, tl_area area, tl_colour colour);

/* keys.c */
void tl_add_legend(tl_label_layout *layout, const tl_mark *mark);
void tl_add_scale_bar(tl_label_layout *layout, const tl_mark *mark);
