#include "scenes/terrain/rect.h"

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

tl_rect tl_rect_overlap(tl_rect a, tl_rect b) {
    return (tl_rect){larger(a.left, b.left), larger(a.top, b.top), smaller(a.right, b.right),
                     smaller(a.bottom, b.bottom)};
}

tl_rect tl_rect_next(tl_rect held, tl_rect wanted) {
    tl_rect kept = tl_rect_overlap(held, wanted);
    int middle = (wanted.top + wanted.bottom) / 2 / TL_STRIP * TL_STRIP;
    tl_rect strip;
    if (tl_rect_is_empty(kept))
        strip = (tl_rect){wanted.left, middle, wanted.right, middle + TL_STRIP};
    else if (kept.left > wanted.left)
        strip = (tl_rect){kept.left - TL_STRIP, kept.top, kept.left, kept.bottom};
    else if (kept.right < wanted.right)
        strip = (tl_rect){kept.right, kept.top, kept.right + TL_STRIP, kept.bottom};
    else if (kept.top - wanted.top > wanted.bottom - kept.bottom)
        strip = (tl_rect){kept.left, kept.top - TL_STRIP, kept.right, kept.top};
    else
        strip = (tl_rect){kept.left, kept.bottom, kept.right, kept.bottom + TL_STRIP};
    return tl_rect_overlap(strip, wanted);
}

tl_rect tl_rect_join(tl_rect held, tl_rect strip) {
    const int rest = TL_OVERVIEW_SIDE - TL_STRIP;
    bool is_beside = strip.top >= held.top && strip.bottom <= held.bottom;
    bool is_in_line = strip.left >= held.left && strip.right <= held.right;
    if (is_beside && strip.right == held.left)
        strip.right = smaller(held.right, held.left + rest);
    else if (is_beside && strip.left == held.right)
        strip.left = larger(held.left, held.right - rest);
    else if (is_in_line && strip.bottom == held.top)
        strip.bottom = smaller(held.bottom, held.top + rest);
    else if (is_in_line && strip.top == held.bottom)
        strip.top = larger(held.top, held.bottom - rest);
    return strip;
}

tl_rect tl_rect_around(tl_rect a, tl_rect b) {
    if (tl_rect_is_empty(a))
        return b;
    return (tl_rect){smaller(a.left, b.left), smaller(a.top, b.top), larger(a.right, b.right),
                     larger(a.bottom, b.bottom)};
}
