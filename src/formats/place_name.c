/* Reduces the name of a place to a key without case, accents and punctuation. */
#include "formats/place_name.h"

#include "base/macros.h"
#include "base/scan.h"

#include <stdio.h>
#include <string.h>

char tl_base_letter(unsigned code_point) {
    /* Each table has one letter for each code point, starting at U+00C0 and at U+1E00. */
    static const char from_00c0[] =
        "aaaaaaaceeeeiiiidnooooo?ouuuuytsaaaaaaaceeeeiiiidnooooo?ouuuuyty"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
        "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    static const char from_1e00[] =
        "aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmm"
        "mmmmnnnnnnnnoooooooopppprrrrrrrrssssssssssttttttttuuuuuuuuuuvvvv"
        "wwwwwwwwwwxxxxyyzzzzzzhtwyas??s?aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee"
        "eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy??????";
    if (code_point < 0x80) {
        char c = tl_lower((char)code_point);
        return (char)(tl_is_letter(c) || tl_is_digit(c) ? c : ' ');
    }
    if (code_point >= 0xC0 && code_point < 0x180)
        return from_00c0[code_point - 0xC0];
    if (code_point >= 0x1E00 && code_point < 0x1F00)
        return from_1e00[code_point - 0x1E00];
    if (code_point >= 0x218 && code_point <= 0x21B) /* Romanian ș and ț */
        return "sstt"[code_point - 0x218];
    if (code_point == 0x1A0 || code_point == 0x1A1) /* Vietnamese ơ */
        return 'o';
    if (code_point == 0x1AF || code_point == 0x1B0) /* Vietnamese ư */
        return 'u';
    if (code_point >= 0x300 && code_point < 0x370) /* combining accents */
        return 0;
    /* Unicode has its dashes and quotation marks from U+2000 to U+207F. */
    bool is_apostrophe = code_point >= 0x2B9 && code_point <= 0x2BF;
    return code_point < 0xC0 || is_apostrophe || code_point >> 7 == 0x2000 >> 7 ? ' ' : '?';
}

static bool is_one_of(unsigned code_point, const char *letters) {
    while (*letters)
        if (tl_scan_code_point(&letters) == code_point)
            return true;
    return false;
}

/* Returns the letter that follows the base letter where a character is written as two, or 0. */
static char second_letter(unsigned code_point, tl_transcription transcription) {
    static const struct {
        const char *characters;
        char second;
        bool is_always;
    } pairs[] = {
        {"ßẞ", 's', true}, {"æÆœŒ", 'e', true}, {"þÞ", 'h', true}, {"äÄöÖüÜøØ", 'e'}, {"åÅ", 'a'}};
    for (int i = 0; code_point >= 0x80 && i < TL_COUNT(pairs); i++)
        if ((pairs[i].is_always || transcription == TL_SPELL_OUT) &&
            is_one_of(code_point, pairs[i].characters))
            return pairs[i].second;
    return 0;
}

/* Appends a word to a key, and expands it if it is an abbreviation. The last word is not expanded,
 * because it may be a country's code or the start of a word that is still being typed. */
static void append_word(tl_name_key *key, const char *word, bool is_last,
                        tl_transcription transcription) {
    size_t length = strlen(key->text);
    bool is_sankt = transcription == TL_DROP_ACCENTS && strcmp(word, "sankt") == 0;
    if (!is_last && (is_sankt || strcmp(word, "st") == 0))
        word = "saint";
    if (!is_last && length == 0 && strcmp(word, "ft") == 0)
        word = "fort";
    if (!is_last && length == 0 && strcmp(word, "mt") == 0)
        word = "mount";
    snprintf(key->text + length, sizeof key->text - length, "%s%s", length ? " " : "", word);
}

tl_name_key tl_name_key_of(const char *start, const char *end, tl_transcription transcription) {
    tl_name_key key = {""};
    char word[sizeof key.text] = "";
    size_t length = 0;
    bool has_ended = false;
    while (start < end && length + 3 < sizeof word) {
        unsigned code_point = tl_scan_code_point(&start);
        char letter = tl_base_letter(code_point);
        has_ended |= letter == ' ' && length > 0;
        if (letter == ' ' || letter == 0)
            continue;
        if (has_ended) {
            append_word(&key, word, false, transcription);
            length = 0;
            has_ended = false;
        }
        word[length++] = letter;
        word[length] = second_letter(code_point, transcription);
        length += word[length] != 0;
        word[length] = '\0';
    }
    append_word(&key, word, true, transcription);
    return key;
}
