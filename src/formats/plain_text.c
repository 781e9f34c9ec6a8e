/* Normalises the line ends and special characters of UTF-8 text, and encodes code points. */
#include "formats/plain_text.h"

#include "base/scan.h"

#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD };

char *tl_put_code_point(char *out, unsigned code_point) {
    static const unsigned first_marks[] = {0, 0xC0, 0xE0, 0xF0};
    if (code_point == 0 || code_point > 0x10FFFF || (code_point >= 0xD800 && code_point < 0xE000))
        code_point = REPLACEMENT;
    int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *out++ = (char)(first_marks[more] | code_point >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code_point >> 6 * more & 0x3F));
    return out;
}

unsigned tl_join_surrogates(unsigned first, unsigned second) {
    bool is_pair = (first & 0xFC00) == 0xD800 && (second & 0xFC00) == 0xDC00;
    return is_pair ? 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF)) : 0;
}

static const char *why_not_text(const uint8_t *bytes, size_t size) {
    if (size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B)
        return "compressed with gzip. Unpack it first";
    if (size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0)
        return "a ZIP archive or a workbook. Unpack it, or save the sheet as CSV";
    return size > 0 && memchr(bytes, 0, size < 512 ? size : 512)
               ? "binary, where text was expected. If it is text, save it as UTF-8"
               : NULL;
}

/* Decodes the character at `*at`, and advances `*at` past it. */
static unsigned next_character(const uint8_t *bytes, size_t size, size_t *at) {
    char window[5] = "";
    memcpy(window, bytes + *at, size - *at < 4 ? size - *at : 4);
    const char *c = window;
    unsigned code_point = tl_scan_code_point(&c);
    *at += (size_t)(c - window);
    return code_point;
}

/* Returns the number of printable ASCII characters at the start of some bytes. Nearly all text
 * consists of such runs, so they are tested eight bytes at a time: a byte's top bit is set, before
 * or after subtracting a space, only if the byte is not printable ASCII. */
static size_t printable_length(const uint8_t *bytes, size_t size) {
    const uint64_t ones = 0x0101010101010101;
    size_t length = 0;
    for (uint64_t word; length + sizeof word <= size; length += sizeof word) {
        memcpy(&word, bytes + length, sizeof word);
        if ((word | (word - ' ' * ones)) & 0x80 * ones)
            break;
    }
    while (length < size && bytes[length] >= ' ' && bytes[length] < 0x80)
        length++;
    return length;
}

char *tl_plain_text(const uint8_t *bytes, size_t size, tl_error *error) {
    const char *kind = why_not_text(bytes, size);
    size_t capacity = size + 4; /* An invalid byte becomes U+FFFD, which takes three bytes. */
    for (size_t at = 0; at < size && (at += printable_length(bytes + at, size - at)) < size; at++)
        capacity += 2 * (size_t)(bytes[at] >= 0x80 || bytes[at] == 0);
    char *text = kind ? NULL : malloc(capacity);
    if (!text) {
        tl_fail(error, "%s%s.", kind ? "the file is " : "", kind ? kind : "out of memory");
        return NULL;
    }

    char *out = text;
    unsigned previous = 0;
    for (size_t at = 0; at < size;) {
        size_t run = printable_length(bytes + at, size - at);
        memcpy(out, bytes + at, run);
        out += run;
        at += run;
        previous = run > 0 ? ' ' : previous;
        if (at == size)
            break;
        unsigned c = bytes[at] < 0x80 ? bytes[at++] : next_character(bytes, size, &at);
        int plain = c < 0x80 ? -1 : tl_plain_form(c);
        if (plain != 0 && !(c == '\n' && previous == '\r'))
            out = tl_put_code_point(out, plain > 0 ? (unsigned)plain : c == '\r' ? '\n' : c);
        previous = c;
    }
    *out = '\0';
    return text;
}
