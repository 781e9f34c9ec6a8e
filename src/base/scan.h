/* Reading text as people type it. Nothing here depends on the C locale.
 *
 * A scanner takes a cursor. If the text there matches, it moves the cursor past the match and
 * returns true; if not, it leaves the cursor alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

static inline bool tl_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char tl_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool tl_is_letter(char c) {
    return tl_lower(c) >= 'a' && tl_lower(c) <= 'z';
}

/* The ASCII that a character stands for, 0 if it is invisible, or -1 to keep it. */
int tl_plain_form(unsigned code_point);

/* Copies text without the blanks round it, and with what word processors and web pages leave in
 * it (typographic minus, no-break space, byte order mark) turned into ASCII. False if too long. */
bool tl_tidy(const char *text, char *out, size_t size);

/* One or more spaces. */
bool tl_scan_spaces(const char **cursor);

/* The word, in either case. */
bool tl_scan_word(const char **cursor, const char *word);

/* Whether the text is the word and no more, in either case. */
bool tl_is_word(const char *text, const char *word);

/* An unsigned integer of `fewest` to `most` digits; `most` is at most 9. */
bool tl_scan_digits(const char **cursor, int fewest, int limit, int *value);

/* A decimal number such as -1, .5 or 6.37e3, correctly rounded. Too large a one is infinite. */
bool tl_scan_number(const char **cursor, double *value);

/* The next character of UTF-8 text, or U+FFFD for a malformed byte. Always moves on. */
unsigned tl_scan_code_point(const char **cursor);
