#include "render/overlay/text_atlas.h"

#include "render/overlay/text_rasteriser.h"

#include <math.h>
#include <string.h>

/* The value of the distance field on a letter's outline, out of 255. OUTLINE_LEVEL in mark.frag is
 * the same value as a fraction: 125 / 255 = 0.49. */
enum { OUTLINE_LEVEL = 125 };

/* Returns how many pixels the distance field extends beyond a letter's outline. The halo is
 * drawn in this margin. */
static int margin_of(int size) {
    return 2 + size / 7;
}

float tl_text_field_range(int size) {
    return 2 * (float)margin_of(size);
}

void tl_text_atlas_bind(tl_text_atlas *atlas) {
    bool is_new = !atlas->texture;
    if (is_new)
        glGenTextures(1, &atlas->texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    if (is_new) {
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, TL_TEXT_ATLAS_SIDE, TL_TEXT_ATLAS_SIDE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
}

void tl_text_atlas_clear(tl_text_atlas *atlas) {
    memset(atlas->words, 0, sizeof atlas->words);
    atlas->word_count = atlas->next_x = atlas->row_y = atlas->row_height = 0;
}

/* Converts pixel coverage to a distance field with a chamfer distance transform. For a pixel on
 * the outline, the coverage gives the distance directly. A downward sweep and an upward sweep
 * then propagate the distances to the other pixels. */
static void make_distance_field(uint8_t *cell, int width, int height, float range) {
    int straight = (int)(255 / range);
    int diagonal = (int)(255 * sqrtf(2) / range);
    int count = width * height;
    for (int i = 0; i < count; i++)
        cell[i] = cell[i] ? (uint8_t)(OUTLINE_LEVEL + ((float)cell[i] - 127.5F) / range) : 0;
    for (int way = 1; way >= -1; way -= 2) {
        const int offsets[] = {-way, -way * width, -way * (width - 1), -way * (width + 1)};
        for (int k = width + 1; k < count; k++) {
            uint8_t *pixel = &cell[way > 0 ? k : count - 1 - k];
            for (int n = 0; n < 4; n++) {
                int carried = pixel[offsets[n]] - (n < 2 ? straight : diagonal);
                *pixel = carried > *pixel ? (uint8_t)carried : *pixel;
            }
        }
    }
}

/* Computes the size of a word's cell in the atlas. The cell has 1.1 times the font size above the
 * baseline, for accents, and 0.4 times below it, for descenders. */
static tl_word measure(const char *text, int size) {
    tl_word word = {.size = size, .advance = tl_host_text_width(text, size)};
    word.margin = margin_of(size);
    word.width = (int)word.advance + 2 * word.margin + 2;
    word.baseline = word.margin + size * 11 / 10;
    word.height = word.baseline + size * 4 / 10 + word.margin;
    return word;
}

static bool find_space(tl_text_atlas *atlas, tl_word *word) {
    if (atlas->next_x + word->width > TL_TEXT_ATLAS_SIDE) {
        atlas->row_y += atlas->row_height;
        atlas->next_x = atlas->row_height = 0;
    }
    word->x = atlas->next_x;
    word->y = atlas->row_y;
    atlas->next_x += word->width;
    atlas->row_height = word->height > atlas->row_height ? word->height : atlas->row_height;
    return word->y + word->height <= TL_TEXT_ATLAS_SIDE && ++atlas->word_count < TL_MAX_WORDS / 2;
}

/* Hashes a word and its font size with FNV-1a. */
static uint64_t hash_of(const char *text, int size) {
    uint64_t hash = 0xCBF29CE484222325U + ((uint64_t)size << 8);
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3U;
    return hash;
}

const tl_word *tl_text_atlas_word(tl_text_atlas *atlas, const char *text, int size) {
    uint64_t hash = hash_of(text, size);
    uint64_t slot = hash % TL_MAX_WORDS;
    for (; atlas->words[slot].hash; slot = (slot + 1) % TL_MAX_WORDS)
        if (atlas->words[slot].hash == hash)
            return &atlas->words[slot];

    tl_word word = measure(text, size);
    while (word.width > TL_TEXT_ATLAS_SIDE && word.size > 1)
        word = measure(text, word.size / 2);
    word.hash = hash;
    if (!find_space(atlas, &word))
        return NULL;
    tl_host_draw_text(text, word.size, word.margin, word.baseline, word.width, word.height,
                      atlas->cell);
    make_distance_field(atlas->cell, word.width, word.height,
                        tl_text_field_range(size) * (float)word.size / (float)size);
    tl_text_atlas_bind(atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, word.x, word.y, word.width, word.height, GL_RED,
                    GL_UNSIGNED_BYTE, atlas->cell);
    atlas->words[slot] = word;
    return &atlas->words[slot];
}
