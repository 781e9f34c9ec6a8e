/* Symbols and labels, laid out on the screen so that no label covers another or leaves the picture.
 */
#include "render/overlay/label_layout.h"

#include <stdio.h>
#include <string.h>

#define RING_WIDTH 1.6F
#define GAP 3.0F

enum { MAX_CAPTION_LINES = 10 };

/* False if the point is outside the picture. */
static bool project(tl_pass *pass, tl_vec3 point, vec2 screen) {
    vec4 clip = {0, 0, 0, 1};
    tl_from_eye(pass, point, clip);
    glm_mat4_mulv(pass->view, clip, clip);
    glm_mat4_mulv(pass->projection, clip, clip);
    if (clip[3] <= 0 || fabsf(clip[0]) > clip[3] || fabsf(clip[1]) > clip[3])
        return false;
    screen[0] = (clip[0] / clip[3] + 1) / 2 * (float)pass->target.width;
    screen[1] = (clip[1] / clip[3] + 1) / 2 * (float)pass->target.height;
    return true;
}

static float radius_of(const tl_pass *pass, const tl_mark *mark) {
    float half_side = (float)fmin(pass->target.width, pass->target.height) / 2;
    return mark->radius * (mark->symbol == TL_BODY ? half_side : pass->pixel);
}

/* A body is drawn already, and only keeps labels off itself. */
static void add_symbol(tl_label_layout *layout, const tl_mark *mark, const vec2 at) {
    float outer = radius_of(layout->pass, mark);
    float inner = mark->symbol == TL_RING ? outer - RING_WIDTH * layout->pass->pixel : -outer;
    tl_area area = {at[0] - outer, at[1] - outer, at[0] + outer, at[1] + outer};
    if (mark->symbol == TL_BODY)
        tl_label_layout_reserve(layout, area);
    else
        tl_add_shape(layout, area, inner, mark->colour);
}

static void add_label(tl_label_layout *layout, const tl_mark *mark, const char *text,
                      const vec2 at) {
    /* Which way from the point the label lies, best first. */
    static const float sides[][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                     {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    tl_area size = tl_plate_at(layout, text, 0, 0);
    float gap = radius_of(layout->pass, mark) + GAP * layout->pass->pixel;
    /* A line's label tries the corners first, to stay off the line. */
    int first = mark->symbol == TL_NO_SYMBOL ? 4 : mark->symbol == TL_BODY ? 2 : 0;
    for (int i = 0; i < TL_COUNT(sides); i++) {
        const float *side = sides[(first + i) % TL_COUNT(sides)];
        float left = at[0] + side[0] * gap + (side[0] - 1) * size.right / 2;
        float bottom = at[1] + side[1] * gap + (side[1] - 1) * size.top / 2;
        tl_area area = {left, bottom, left + size.right, bottom + size.top};
        if (tl_label_layout_is_free(layout, area)) {
            tl_add_plate(layout, text, area, mark->colour);
            return;
        }
    }
}

/* In the highest free line at the left, and over more lines if it is too long for one. */
static void add_caption(tl_label_layout *layout, char *text, tl_colour colour) {
    float height = tl_plate_at(layout, "", 0, 0).top;
    float margin = 2 * GAP * layout->pass->pixel;
    char *end = text + strlen(text);
    for (int line = 1; line <= MAX_CAPTION_LINES && text < end; line++) {
        float bottom = (float)layout->pass->target.height - margin - (float)line * (height + 1);
        for (char *cut = end; cut; cut = cut > text ? strrchr(text, ' ') : NULL) {
            *cut = '\0';
            tl_area area = tl_plate_at(layout, text, margin, bottom);
            /* Beside buttons there may be only a sliver, which is not worth breaking a line for. */
            bool is_worth =
                cut == end || line > 3 || 2 * area.right > (float)layout->pass->target.width;
            if (is_worth && tl_label_layout_is_free(layout, area)) {
                tl_add_plate(layout, text, area, colour);
                text = cut + 1;
                break;
            }
        }
        for (char *c = text; c < end; c++) /* the spaces that were tried come back */
            *c = (char)(*c ? *c : ' ');
    }
}

static void add_words(tl_label_layout *layout, const tl_mark *mark) {
    char text[160];
    vec2 at;
    snprintf(text, sizeof text, "%s%s%s%s%s", mark->label, *mark->label && *mark->value ? " " : "",
             mark->value, mark->note ? " " : "", mark->note ? mark->note : "");
    if (mark->symbol == TL_CAPTION)
        add_caption(layout, text, mark->colour);
    else if (project(layout->pass, mark->position, at))
        add_label(layout, mark, text, at);
}

void tl_draw_marks(tl_pass *pass) {
    const tl_frame *frame = pass->frame;
    tl_label_layout layout = tl_label_layout_begin(pass);
    float width = (float)pass->target.width;
    float height = (float)pass->target.height;
    layout.taken[layout.box_count++] =
        (tl_area){width * (1 - pass->target.covered.width),
                  height * (1 - pass->target.covered.height), width, height};
    tl_box inset = tl_inset_box(frame, width, height);
    layout.taken[layout.box_count++] =
        (tl_area){0, 0, (float)(inset.left + inset.width), (float)(inset.bottom + inset.height)};
    const tl_mark *end = frame->marks + frame->count.marks;
    bool has_font = tl_find_upload(pass, frame->font) != NULL;
    for (const tl_mark *mark = frame->marks; has_font && mark < end; mark++)
        if (mark->symbol == TL_CAPTION)
            add_words(&layout, mark);
    for (const tl_mark *mark = frame->marks; tl_may_draw(TL_TERRAIN) && has_font && mark < end;
         mark++)
        if (mark->symbol > TL_CAPTION)
            (mark->symbol == TL_LEGEND ? tl_add_legend : tl_add_scale_bar)(&layout, mark);
    vec2 at;
    for (const tl_mark *mark = frame->marks; mark < end; mark++)
        if (mark->symbol != TL_NO_SYMBOL && mark->symbol < TL_CAPTION &&
            project(pass, mark->position, at))
            add_symbol(&layout, mark, at);
    for (const tl_mark *mark = frame->marks; has_font && mark < end; mark++)
        if (mark->label && mark->symbol < TL_CAPTION)
            add_words(&layout, mark);
    tl_label_layout_flush(&layout);
}
