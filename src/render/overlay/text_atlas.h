/* A texture atlas of the words in labels. The host rasterises each word at its displayed size.
 * The atlas stores the word as a signed distance field, from which mark.frag draws the letters
 * and their halo. */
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
    uint64_t hash; /* the hash of the text and the font size, or 0 in an empty slot */
    int size;      /* the font size of the stored word, which is reduced for a very long word */
    float advance; /* the distance from the start of this word to the start of the next */
    int x, y, width, height; /* the word's cell in the atlas */
    int margin, baseline;    /* the origin of the text, measured from the cell's top left corner */
} tl_word;

/* Initialise the atlas with {0}. Cells are packed into rows from the top. */
typedef struct {
    GLuint texture;
    int word_count, next_x, row_y, row_height;
    tl_word words[TL_MAX_WORDS]; /* a hash table */
    uint8_t cell[TL_TEXT_ATLAS_SIDE * 2 * TL_MAX_FONT_SIZE];
} tl_text_atlas;

/* Binds the atlas's texture to unit 0. The first call creates the texture. */
void tl_text_atlas_bind(tl_text_atlas *atlas);

/* Finds a word in the atlas, or adds it. Returns NULL if the atlas is full. The caller should
 * then draw its queued sprites, clear the atlas and try again. */
const tl_word *tl_text_atlas_word(tl_text_atlas *atlas, const char *text, int size);
void tl_text_atlas_clear(tl_text_atlas *atlas);

/* Returns the distance, in texels, between the field values 0 and 1 for a font of this size. */
float tl_text_field_range(int size);
