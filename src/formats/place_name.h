/* Reduces the name of a place to a key, so that its usual spellings compare as equal. */
#pragma once

#include <stdbool.h>

/* Words of lower-case ASCII letters and digits, with one space between them. */
typedef struct {
    char text[128];
} tl_name_key;

/* How a letter such as ü is written in ASCII. */
typedef enum { TL_DROP_ACCENTS /* Zurich */, TL_SPELL_OUT /* Zuerich */ } tl_transcription;

/* Returns the key of the UTF-8 text from `start` to `end`. Punctuation separates words. St before
 * another word is written in full, and so is a leading Ft or Mt. A long key is cut short. */
tl_name_key tl_name_key_of(const char *start, const char *end, tl_transcription transcription);

/* Returns a character's letter or digit in ASCII, a space for punctuation, 0 for a combining
 * accent, or a question mark for a letter of another script. */
char tl_base_letter(unsigned code_point);
