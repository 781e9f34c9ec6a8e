/* Splits OBJ and MTL files into statements, and scans their keywords and numbers. */
#include "formats/model/obj.h"

#include "base/scan.h"
#include "formats/plain_text.h"

#include <string.h>

/* A backslash at the end of a line continues the statement on the next line. This character
 * replaces such a line break. The scanner treats it as a blank, but counts it for line numbers. */
enum { CONTINUED = '\r' };

static bool is_blank(char c) {
    return c == ' ' || c == CONTINUED;
}

bool tl_obj_split(const uint8_t *bytes, size_t size, tl_obj_lines *lines, tl_error *error) {
    char *out = lines->text = tl_plain_text(bytes, size, error);
    if (!out)
        return false;
    char *start = out; /* the start of the current statement */
    for (const char *c = lines->text;; c++) {
        while (out > start && (unsigned char)*c >= ' ')
            *out++ = *c++; /* This fast path handles nearly all characters. */
        char next = (char)(*c == '\t' ? ' ' : *c);
        if (next != '\n' && next != '\0') {
            if (next != ' ' || out > start)
                *out++ = next;
            continue;
        }
        while (out > start && out[-1] == ' ')
            out--;
        if (next == '\n' && out > start && out[-1] == '\\' && *start != '#') {
            out[-1] = CONTINUED;
            continue;
        }
        *out++ = '\0';
        start = lines->end = out;
        if (next == '\0')
            return true;
    }
}

char *tl_obj_next_line(char *line) {
    return line + strlen(line) + 1;
}

int tl_obj_line_number(const tl_obj_lines *lines, const char *at) {
    int number = 1;
    for (const char *c = lines->text; c < at; c++)
        number += *c == '\0' || *c == CONTINUED;
    return number;
}

bool tl_obj_is_end(const char *at) {
    return *at == '\0' || *at == '#';
}

static void skip_blanks(const char **cursor) {
    while (is_blank(**cursor))
        ++*cursor;
}

void tl_obj_skip_word(const char **cursor) {
    while (!tl_obj_is_end(*cursor) && !is_blank(**cursor))
        ++*cursor;
    skip_blanks(cursor);
}

size_t tl_obj_count_words(const char *at) {
    size_t count = 0;
    for (bool follows_blank = true; !tl_obj_is_end(at); follows_blank = is_blank(*at++))
        count += (size_t)(follows_blank & !is_blank(*at));
    return count;
}

static bool end_word(const char **cursor, const char *end) {
    if (!tl_obj_is_end(end) && !is_blank(*end))
        return false;
    *cursor = end;
    skip_blanks(cursor);
    return true;
}

bool tl_obj_scan_keyword(const char **cursor, const char *keyword) {
    const char *end = *cursor;
    return tl_scan_word(&end, keyword) && end_word(cursor, end);
}

int tl_obj_scan_numbers(const char **cursor, int max_count, float *out) {
    for (int count = 0; count < max_count; count++) {
        const char *end = *cursor;
        double number;
        if (!tl_scan_number(&end, &number) || fabs(number) > 1e18 || !end_word(cursor, end))
            return count;
        out[count] = (float)number;
    }
    return max_count;
}
