/* Finds the next token. */
#include "formats/figure/lexer.h"

#include "base/scan.h"

#include <string.h>

bool tell_is_word(span at, const char *word) {
    return *at.start == *word && strncmp(at.start, word, (size_t)at.length) == 0 &&
           !word[at.length];
}

/* Names may have the letters of most scripts, and subscripts. The ranges below are accented Latin
 * without × and ÷, Greek and the alphabets after it, subscripts, and East Asian scripts. π is left
 * out, so that 2πr gets a helpful message. */
static bool is_name_character(unsigned c) {
    if (c < 0x80)
        return tl_is_letter((char)c) || tl_is_digit((char)c) || c == '_';
    bool is_latin = c >= 0xC0 && c < 0x250 && c != 0xD7 && c != 0xF7;
    return is_latin || (c >= 0x370 && c < 0x2000 && c != 0x3C0) || (c >= 0x2080 && c < 0x20A0) ||
           (c >= 0x3040 && c < 0xD800);
}

static const char *end_of_name(const char *text) {
    for (const char *next = text; is_name_character(tl_scan_code_point(&next));)
        text = next;
    return text;
}

/* Returns the ASCII character that the next character stands for, such as - for a true minus sign,
 * or TOKEN_UNKNOWN. */
static int scan_character(const char **cursor) {
    unsigned c = tl_scan_code_point(cursor);
    int plain = tl_plain_form(c);
    return c == '\n'    ? '\n'
           : plain > 0  ? plain
           : plain == 0 ? ' '
           : c < 0x80   ? (int)c
                        : TOKEN_UNKNOWN;
}

static const char *skip_blanks_and_comments(const char *text, lexer *tokens) {
    for (;;) {
        const char *next = text;
        int c = scan_character(&next);
        if (c == '/' && *next == '/') {
            next += strcspn(next, "\n");
        } else if (c == '/' && *next == '*' && strstr(next + 1, "*/")) {
            next = strstr(next + 1, "*/") + 2;
        } else if (c != ' ' && (c != '\n' || tokens->open_brackets <= 0)) {
            return text;
        }
        text = next;
    }
}

static int scan_symbol(const char **cursor) {
    static const char pairs[] = "==!=<=>=&&||^^";
    int first = scan_character(cursor);
    for (const char *pair = pairs; *pair; pair += 2)
        if (first == pair[0] && **cursor == pair[1])
            return PAIR(first, *(*cursor)++);
    return first;
}

void tell_next_token(lexer *tokens) {
    span last = tokens->at;
    const char *start = skip_blanks_and_comments(last.start + last.length, tokens);
    const char *end = start;
    if (!*start)
        tokens->kind = TOKEN_END;
    else if (tl_is_digit(start[*start == '.']) && tl_scan_number(&end, &tokens->number))
        tokens->kind = TOKEN_NUMBER;
    else if ((end = end_of_name(start)) > start)
        tokens->kind = TOKEN_NAME;
    else
        tokens->kind = scan_symbol(&end);

    int line = last.line;
    for (const char *c = last.start; c < start && line > 0; c++)
        line += *c == '\n';
    tokens->previous = last;
    tokens->at = (span){start, (int)(end - start), line};
    tokens->open_brackets += (*start == '(' || *start == '[') - (*start == ')' || *start == ']');
}
