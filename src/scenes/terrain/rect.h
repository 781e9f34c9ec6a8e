/* Rectangles of samples, for a clipmap's windows onto a grid that is too large to keep in memory. A
 * window moves one strip at a time. Its samples are stored at their positions modulo its side
 * (toroidal addressing), so none is ever moved (Tanner et al. 1998, The Clipmap). */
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

/* Returns the next strip of `wanted` to add to `held`, or an empty one if nothing is missing. */
tl_rect tl_rect_next(tl_rect held, tl_rect wanted);

/* Returns the rectangle that is held once the strip is added. The strip overwrites the samples
 * farthest from it. */
tl_rect tl_rect_join(tl_rect held, tl_rect strip);
