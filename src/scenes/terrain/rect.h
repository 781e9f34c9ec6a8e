/* Rectangles of samples, for a clipmap's windows onto a grid that is too large to keep in
 * memory. A window moves by one strip of samples at a time. Each sample is stored at its
 * position modulo the window's side (toroidal addressing), so no sample is copied when the
 * window moves (Tanner et al. 1998, The Clipmap). */
#pragma once

#include "formats/terrain/patch.h"

enum { TL_STRIP = 256 };

/* `right` and `bottom` are exclusive. */
typedef struct {
    int left, top, right, bottom;
} tl_rect;

static inline bool tl_rect_is_empty(tl_rect rect) {
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

tl_rect tl_rect_overlap(tl_rect a, tl_rect b);
/* Returns the bounding rectangle of both. `a` may be empty. */
tl_rect tl_rect_around(tl_rect a, tl_rect b);

/* Returns the next strip of `wanted` to add to `held`, or an empty rectangle if nothing is
 * missing. */
tl_rect tl_rect_next(tl_rect held, tl_rect wanted);

/* Returns the rectangle that a window holds after a strip is added. If the window is full, the
 * strip overwrites the samples at the opposite edge. */
tl_rect tl_rect_join(tl_rect held, tl_rect strip);
