/* Replaces the C library's strtod() and strstr() in a page, which saves 6 KB of each download. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

double tl_host_parse_number(const char *text);

/* JavaScript rounds a decimal number in the same way as the C library. The core passes a text that
 * holds only a number, and never asks where the number ends. */
double strtod(const char *text, char **end) {
    assert(!end);
    (void)end;
    return tl_host_parse_number(text);
}

/* The core looks only for short words, so the simplest search is fast enough. */
char *strstr(const char *text, const char *word) {
    size_t length = strlen(word);
    while (length > 0 && (text = strchr(text, *word)) && strncmp(text, word, length) != 0)
        text++;
    return (char *)text;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
