/* The pass that draws symbols and labels. They are laid out on the screen so that no label covers
 * another or leaves the picture. A label that finds no free place is not drawn. */
#pragma once

#include "render/overlay/label_layout.h"

/* The pass's options. Each may be NULL. */
typedef struct {
    /* Lays out a mark whose symbol is TL_LEGEND or TL_SCALE_BAR. */
    void (*add_key)(tl_label_layout *layout, const tl_mark *mark);
    /* Rates a free place for a label. The lowest cost wins, and 0 ends the search. */
    int (*cost)(const tl_draw_context *context, tl_area area);
} tl_mark_options;

extern const tl_render_pass tl_pass_marks;
