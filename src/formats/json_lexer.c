/* Splits JSON text into tokens, and decodes the escapes in strings. */
#include "formats/json_lexer.h"

#include "formats/plain_text.h"

#include <stdlib.h>
#include <string.h>

static const char escape_letters[] = "\"\\/bfnrt";
static const char escape_meanings[] = "\"\\/\b\f\n\r\t";

/* Reads an escape such as \u00e9, which gives one UTF-16 code unit. */
static bool read_code_unit(const char *text, unsigned *unit) {
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0)
        return false;
    for (int i = 0; i < 4 && text[2 + i]; i++)
        digits[i] = text[2 + i];
    *unit = (unsigned)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 4;
}

/* Returns the position after the comment at `c`, or NULL if the comment is never closed. */
static char *comment_end(char *c) {
    if (c[1] == '/')
        return c + strcspn(c, "\n");
    for (c += 2; *c; c++)
        if (c[0] == '*' && c[1] == '/')
            return c + 2;
    return NULL;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\n';
}

static bool is_comma_or_bracket(char c) {
    return c == ',' || c == '{' || c == '}' || c == '[' || c == ']';
}

static bool starts_comment(const char *c) {
    return c[0] == '/' && (c[1] == '/' || c[1] == '*');
}

static void scan_string(tl_json_token *token) {
    char *c = token->start + 1;
    for (; *c && *c != '"' && *c != '\n'; c++) {
        if (*c != '\\' || !c[1])
            continue;
        token->has_bad_escape |=
            !strchr(escape_letters, c[1]) && !read_code_unit(c, &(unsigned){0});
        c += c[1] != '\n';
    }
    token->kind = *c == '"' ? TL_TOKEN_STRING : TL_TOKEN_UNCLOSED_STRING;
    token->end = c + (*c == '"');
}

void tl_json_advance(tl_json_token *token) {
    char *c = token->end;
    int line = token->line;
    while (is_blank(*c) || starts_comment(c)) {
        const char *end = *c == '/' ? comment_end(c) : c + 1;
        if (!end)
            break;
        for (; c < end; c++)
            line += *c == '\n';
    }
    *token = (tl_json_token){.kind = TL_TOKEN_END, .start = c, .end = c, .line = line};
    if (*c == '"') {
        scan_string(token);
    } else if (starts_comment(c)) {
        token->kind = TL_TOKEN_UNCLOSED_COMMENT;
        token->end += strlen(c);
    } else if (*c == ':' || is_comma_or_bracket(*c)) {
        token->kind = TL_TOKEN_SYMBOL;
        token->end++;
    } else if (*c) {
        token->kind = TL_TOKEN_BARE;
        while (*token->end && !is_blank(*token->end) && !is_comma_or_bracket(*token->end))
            token->end++;
    }
}

char *tl_json_take_text(const tl_json_token *token) {
    if (token->kind == TL_TOKEN_BARE) {
        /* The terminating zero cannot go after the token, because the next token may start there.
         * So the text is moved back by one byte to make space. */
        memmove(token->start - 1, token->start, (size_t)(token->end - token->start));
        token->end[-1] = '\0';
        return token->start - 1;
    }
    /* Decoding in place is safe, because an escape is never shorter than the character that it
     * stands for. */
    char *out = token->start;
    for (const char *c = token->start + 1; c < token->end - 1;) {
        unsigned unit = 0;
        unsigned second = 0;
        if (*c != '\\') {
            *out++ = *c++;
        } else if (read_code_unit(c, &unit)) {
            unsigned pair = read_code_unit(c + 6, &second) ? tl_join_surrogates(unit, second) : 0;
            out = tl_put_code_point(out, pair ? pair : unit);
            c += pair ? 12 : 6;
        } else {
            const char *letter = strchr(escape_letters, c[1]);
            *out++ = *(letter ? &escape_meanings[letter - escape_letters] : &c[1]);
            c += 2;
        }
    }
    *out = '\0';
    return token->start;
}
