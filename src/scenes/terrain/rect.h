/* A window onto a grid that is too large to hold. It moves strip by strip, and its samples are kept
 * at their places modulo its side, so none ever has to be moved (Tanner et al. 1998, The Clipmap).
 */
#pragma once

#include "formats/terrain/patch.h"

enum { TL_STRIP = 256 };

/* The right and the bottom lie just outside it. */
typedef struct {
    int left, top, right, bottom;
} tl_rect;

static inline bool tl_rect_is_empty(tl_rect rect) {
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

tl_rect tl_rect_overlap(tl_rect a, tl_rect b);
/* The smallest that holds both; the first may be empty. */
tl_rect tl_rect_around(tl_rect a, tl_rect b);

/* The strip of `wanted` to add to `held` next; empty if it holds all. */
tl_rect tl_rect_next(tl_rect held, tl_rect wanted);

/* What is held after that. The strip takes the places of the samples farthest from it. */
tl_rect tl_rect_join(tl_rect held, tl_rect strip);
