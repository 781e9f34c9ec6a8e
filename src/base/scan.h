/* Text scanning that does not depend on the C locale.
 *
 * Each tl_scan_ function takes a cursor, which points into the text. If the text there matches, the
 * function moves the cursor past the match and returns true. Otherwise it leaves the cursor
 * unchanged and returns false. Only tl_scan_code_point() works differently. */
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

/* Returns the ASCII replacement for a white-space or typographic character, such as a no-break
 * space. Returns 0 if the character is invisible and should be dropped, or -1 if it should be
 * kept. */
int tl_plain_form(unsigned code_point);

/* Copies text without its leading and trailing blanks. Typographic minus signs and no-break spaces
 * become ASCII, and byte order marks are dropped. Returns false if the text does not fit. */
bool tl_tidy(const char *text, char *out, size_t size);

/* Copies as many whole UTF-8 characters as fit, and turns control characters into spaces. Returns
 * the length of the copy. */
size_t tl_copy_as_line(const char *text, char *out, size_t size);

/* Matches one or more spaces. */
bool tl_scan_spaces(const char **cursor);

/* Matches the word, ignoring case. */
bool tl_scan_word(const char **cursor, const char *word);

/* Returns whether the whole text equals the word, ignoring case. */
bool tl_is_word(const char *text, const char *word);

/* Matches an unsigned integer. `max_digits` must be at most 9. */
bool tl_scan_digits(const char **cursor, int min_digits, int max_digits, int *value);

/* Matches a decimal number such as -1, .5 or 6.37e3, and rounds it to the nearest double. A number
 * that is too large becomes infinite. */
bool tl_scan_number(const char **cursor, double *value);

/* Returns the next character of UTF-8 text, or U+FFFD for a malformed byte. The cursor always
 * advances. */
unsigned tl_scan_code_point(const char **cursor);
