/* Replaces the C library's strtod() in a page. JavaScript rounds a decimal number in the same way,
 * and the library's version would add 5 KB to each download. */
#include <assert.h>
#include <stdlib.h>

double tl_host_parse_number(const char *text);

/* The core passes a text that holds only a number, and never asks where the number ends. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
double strtod(const char *text, char **end) {
    assert(!end);
    (void)end;
    return tl_host_parse_number(text);
}
