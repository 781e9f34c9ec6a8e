/* A texture atlas of the words in labels. The host rasterises each word at the size at which it is
 * shown, and it is kept as a signed distance field, from which mark.frag draws it with its halo. */
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    TL_TEXT_ATLAS_SIDE = 1024,
    TL_MAX_FONT_SIZE = 64, /* larger text is magnified, which a distance field does smoothly */
    TL_MAX_WORDS = 1024,
};

typedef struct {
    uint64_t hash; /* of the text and the font's size; 0 in an empty slot */
    int size;      /* of the font that it was drawn in, which is smaller for a very long word */
    float advance; /* how far the pen moves on */
    int x, y, width, height; /* its cell in the atlas */
    int margin, baseline;    /* where the pen starts in the cell, from the top left */
} tl_word;

/* Start from {0}. Cells are packed into rows from the top. */
typedef struct {
    GLuint texture;
    int word_count, next_x, row_y, row_height;
    tl_word words[TL_MAX_WORDS]; /* a hash table */
    uint8_t cell[TL_TEXT_ATLAS_SIDE * 2 * TL_MAX_FONT_SIZE];
} tl_text_atlas;

/* Binds the texture to unit 0, and makes it if there is none yet. */
void tl_text_atlas_bind(tl_text_atlas *atlas);

/* Finds a word, or adds it. If the atlas is full it returns NULL; draw what is queued, and clear
 * it. */
const tl_word *tl_text_atlas_word(tl_text_atlas *atlas, const char *text, int size);
void tl_text_atlas_clear(tl_text_atlas *atlas);

/* The distance in texels that the field's range of 0 to 1 stands for, in a font of this size. */
float tl_text_field_range(int size);
