#include "render/gl/line_list.h"

void tl_line_list_fill(tl_line_list *list, const tl_line *lines, int count) {
    bool is_new = list->texture == 0;
    if (is_new)
        glGenTextures(1, &list->texture);
    glBindTexture(GL_TEXTURE_2D, list->texture);
    if (is_new) { /* a float texture is unreadable while its filter is linear */
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    int rows = (count + TL_LINES_IN_ROW - 1) / TL_LINES_IN_ROW;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * TL_LINES_IN_ROW, rows, 0, GL_RGBA, GL_FLOAT,
                 lines);
    list->count = count;
}
