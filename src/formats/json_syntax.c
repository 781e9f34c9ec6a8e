#include "formats/json_syntax.h"

#include "base/scan.h"
#include "formats/json.h"

#include <string.h>

typedef struct {
    char *at;
    int line;
    int count;
    int depth;
    struct {
        char closer;
        int line;
    } open[TL_JSON_MAX_LEVELS];
    tl_error *error;
} checker;

static const char *advice_for(const char *found) {
    unsigned first = tl_scan_code_point(&(const char *){found});
    if (first >= 0x2018 && first <= 0x201F)
        return " Curly quotes come from word processors: type straight ones (\").";
    if (first == '\'')
        return " Write double quotes (\") in place of single ones.";
    if (first == '.' || first == '+')
        return " A number starts with a digit or a minus sign, as in 0.5.";
    return "";
}

static bool expected(const checker *c, const char *what) {
    if (!*c->at)
        return tl_fail(c->error,
                       "line %d: the file ends before the %c that closes line %d. Is it cut off?",
                       c->line, c->open[c->depth - 1].closer, c->open[c->depth - 1].line);
    const char *end = c->at;
    do
        tl_scan_code_point(&end);
    while (end - c->at < 20 && !strchr(" \n,:", *end));
    return tl_fail(c->error, "line %d: expected %s, but found %.*s here.%s", c->line, what,
                   (int)(end - c->at), c->at, advice_for(c->at));
}

/* Moves past blanks and comments. */
static bool skip(checker *c) {
    for (const char *comment_end = c->at;; c->at++) {
        if (c->at >= comment_end && c->at[0] == '/' && c->at[1] == '/')
            comment_end = c->at + strcspn(c->at, "\n");
        if (c->at >= comment_end && c->at[0] == '/' && c->at[1] == '*') {
            const char *end = c->at + 2;
            while (*end && !(end[0] == '*' && end[1] == '/'))
                end++;
            if (!*end)
                return tl_fail(c->error, "line %d: this comment never ends. Close it with */.",
                               c->line);
            comment_end = end + 2;
        }
        if (*c->at == '\n')
            c->line++;
        else if (c->at < comment_end)
            *c->at = ' ';
        else if (*c->at != ' ' && *c->at != '\t')
            return true;
    }
}

static bool is_escape(const char *after_backslash) {
    if (*after_backslash != 'u')
        return strchr("\"\\/bfnrt", *after_backslash);
    for (int i = 1; i <= 4; i++)
        if (!after_backslash[i] || !strchr("0123456789abcdef", tl_lower(after_backslash[i])))
            return false;
    return true;
}

static bool check_string(checker *c) {
    for (c->at++; *c->at != '"'; c->at++) {
        if (!*c->at)
            return expected(c, "a quote");
        if (*c->at == '\n')
            return tl_fail(c->error, "line %d: expected a straight quote (\") to end the text.",
                           c->line);
        if (*c->at == '\\' && c->at[1] && !is_escape(++c->at))
            return tl_fail(c->error,
                           "line %d: a backslash starts an escape, such as \\\" or \\u00e9. Write "
                           "\\\\ for a backslash, and / in a path.",
                           c->line);
    }
    c->at++;
    return true;
}

static void skip_digits(checker *c) {
    while (tl_is_digit(*c->at))
        c->at++;
}

static bool check_literal(checker *c) {
    static const char *const words[] = {"true", "false", "null"};
    for (int i = 0; i < TL_COUNT(words); i++) {
        size_t length = strlen(words[i]);
        if (strncmp(c->at, words[i], length) == 0 && !tl_is_letter(c->at[length])) {
            c->at += length;
            return true;
        }
    }
    if (!tl_is_digit(c->at[*c->at == '-']))
        return expected(c, "a value (a number, text in double quotes, true, false, null, [ or {)");
    c->at += *c->at == '-';
    skip_digits(c);
    c->at += *c->at == '.';
    skip_digits(c);
    if (tl_lower(*c->at) != 'e')
        return true;
    c->at += c->at[1] == '-' || c->at[1] == '+' ? 2 : 1;
    if (!tl_is_digit(*c->at))
        return expected(c, "the digits of an exponent");
    skip_digits(c);
    return true;
}

static bool check_key(checker *c) {
    c->count++;
    if (*c->at != '"')
        return expected(c, "a key in double quotes");
    if (!check_string(c) || !skip(c))
        return false;
    if (*c->at != ':')
        return expected(c, "a colon after the key");
    c->at++;
    return skip(c);
}

static bool open_bracket(checker *c) {
    if (c->depth == TL_JSON_MAX_LEVELS)
        return tl_fail(c->error, "line %d: brackets nest more than %d deep. Flatten the file.",
                       c->line, TL_JSON_MAX_LEVELS);
    c->open[c->depth].closer = *c->at++ == '{' ? '}' : ']';
    c->open[c->depth++].line = c->line;
    return skip(c);
}

/* After a value that does not end the file. */
static bool check_comma(checker *c) {
    int line = c->line;
    char closer = c->open[c->depth - 1].closer;
    if (!skip(c))
        return false;
    if (*c->at == closer)
        return true;
    if (*c->at != ',') {
        expected(c, closer == '}' ? "a comma or }" : "a comma or ]");
        if (c->line > line && (*c->at == '"' || *c->at == '{'))
            tl_fail_more(c->error, " Does line %d lack a comma at its end?", line);
        return false;
    }
    char *comma = c->at++;
    if (!skip(c))
        return false;
    if (*c->at == closer)
        *comma = ' ';
    return true;
}

/* One item or closing bracket, up to the start of the next. */
static bool check_step(checker *c) {
    char closer = c->open[c->depth - 1].closer;
    if (*c->at == closer) {
        c->at++;
        return --c->depth == 0 ? skip(c) : check_comma(c);
    }
    if (closer == '}' && !check_key(c))
        return false;
    c->count++;
    if (*c->at == '{' || *c->at == '[')
        return open_bracket(c);
    return (*c->at == '"' ? check_string(c) : check_literal(c)) && check_comma(c);
}

static bool check_file(checker *c, int max_values) {
    if (!skip(c))
        return false;
    if (!*c->at)
        return tl_fail(c->error, "the file is empty, where JSON was expected.");
    if (*c->at == '<')
        return tl_fail(c->error,
                       "line %d: this is an HTML page or XML, where JSON was expected. Check the "
                       "address, and link to the raw file.",
                       c->line);
    if (strncmp(c->at, "{\\rtf", 5) == 0)
        return tl_fail(c->error, "line %d: this is rich text. Save it as plain text.", c->line);
    if (*c->at != '{' && *c->at != '[')
        return expected(c, "JSON, which starts with {");
    if (!open_bracket(c))
        return false;
    while (c->depth > 0) {
        if (!check_step(c))
            return false;
        if (c->count > max_values)
            return tl_fail(c->error, "line %d: the file has more than %d values. Make it smaller.",
                           c->line, max_values);
    }
    return !*c->at || expected(c, "nothing after the last closing bracket");
}

int tl_check_json(char *text, int max_values, tl_error *error) {
    checker c = {.at = text, .line = 1, .count = 1, .error = error};
    return check_file(&c, max_values) ? c.count : 0;
}
