/* A recursive-descent JSON parser, which builds a tree of values. Its error messages name the line,
 * what was expected, and the likely mistake.
 *
 * The parser runs twice. The first pass only checks the syntax and counts the values, so that a
 * file over the limit is refused before memory is allocated for it. The second pass builds the
 * tree. */
#include "formats/json.h"

#include "base/scan.h"
#include "formats/json_lexer.h"
#include "formats/plain_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    tl_json_token token;            /* the next token to be parsed */
    tl_json_value *unused;          /* the tree's next free value; NULL in the first pass */
    const tl_json_value *container; /* the innermost open object or array */
    int depth;
    int count, max_count; /* the number of keys and values so far, and its limit */
    int key_count;
    tl_error *error;
} parser;

static char closing_bracket(const tl_json_value *container) {
    return container->type == TL_JSON_OBJECT ? '}' : ']';
}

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

static bool fail_at(const parser *p, const char *found, const char *expected) {
    if (!*found && p->container)
        return tl_fail(p->error,
                       "line %d: the file ends before the %c that closes line %d. Is it cut off?",
                       p->token.line, closing_bracket(p->container), p->container->line);
    const char *end = found;
    do
        tl_scan_code_point(&end);
    while (end - found < 20 && !strchr(" \n,:", *end));
    return tl_fail(p->error, "line %d: expected %s, but found %.*s here.%s", p->token.line,
                   expected, (int)(end - found), found, advice_for(found));
}

static bool fail_at_token(const parser *p, const char *expected) {
    return fail_at(p, p->token.start, expected);
}

static bool advance(parser *p) {
    tl_json_advance(&p->token);
    return p->token.kind != TL_TOKEN_UNCLOSED_COMMENT ||
           tl_fail(p->error, "line %d: this comment never ends. Close it with */.", p->token.line);
}

static bool parse_string(parser *p, const char **text) {
    if (p->token.has_bad_escape)
        return tl_fail(p->error,
                       "line %d: a backslash starts an escape, such as \\\" or \\u00e9. Write "
                       "\\\\ for a backslash, and / in a path.",
                       p->token.line);
    if (p->token.kind == TL_TOKEN_UNCLOSED_STRING)
        return *p->token.end
                   ? tl_fail(p->error, "line %d: expected a straight quote (\") to end the text.",
                             p->token.line)
                   : fail_at(p, p->token.end, "a quote");
    if (p->unused)
        *text = tl_json_take_text(&p->token);
    return advance(p);
}

/* Parses true, false, null or a number from the start of a bare token. The rest of the token, such
 * as the unit in `5km`, becomes the next token. */
static bool parse_literal(parser *p, tl_json_value *value) {
    static const char *const words[] = {"null", "false", "true"};
    const char *start = p->token.start;
    const char *end = start;
    for (int i = 0; tl_is_letter(*start) && i < TL_COUNT(words); i++) {
        size_t length = strlen(words[i]);
        if (strncmp(start, words[i], length) == 0 && !tl_is_letter(start[length])) {
            value->type = i == 0 ? TL_JSON_NULL : TL_JSON_BOOLEAN;
            value->number = i == 2;
            end += length;
        }
    }
    if (tl_is_digit(start[*start == '-']) && tl_scan_number(&end, &value->number)) {
        value->type = TL_JSON_NUMBER;
        if (tl_lower(*end) == 'e')
            return fail_at(p, end + 1 + (end[1] == '-' || end[1] == '+'),
                           "the digits of an exponent");
        for (; tl_is_digit(*end); end++) /* The exponent has over six digits. */
            value->number = INFINITY;
    }
    if (end == start)
        return fail_at_token(
            p, "a value (a number, text in double quotes, true, false, null, [ or {)");
    p->token.end = p->token.start + (end - start);
    if (!p->unused)
        return advance(p);
    value->text = tl_json_take_text(&p->token);
    return isfinite(value->number)
               ? advance(p)
               : tl_json_refuse(value, "a number with an exponent within ±308", p->error);
}

static bool parse_key(parser *p, const char **key) {
    p->count++;
    p->key_count++;
    if (*p->token.start != '"')
        return fail_at_token(p, "a key in double quotes");
    return parse_string(p, key) &&
           (*p->token.start == ':' ? advance(p) : fail_at_token(p, "a colon after the key"));
}

/* Parses the comma after an item, or accepts a closing bracket in its place. `item_line` is the
 * line on which the item ended, for the error message. */
static bool parse_comma(parser *p, int item_line) {
    char closer = closing_bracket(p->container);
    char found = *p->token.start;
    if (found == ',' || found == closer)
        return found == closer || advance(p);
    fail_at_token(p, closer == '}' ? "a comma or }" : "a comma or ]");
    if (p->token.line > item_line && (found == '"' || found == '{'))
        tl_fail_more(p->error, " Does line %d lack a comma at its end?", item_line);
    return false;
}

static bool parse_value(parser *p, const char *key, int *end_line);

/* NOLINTNEXTLINE(misc-no-recursion): TL_JSON_MAX_LEVELS limits the depth. */
static bool parse_container(parser *p, tl_json_value *container, int *end_line) {
    if (++p->depth > TL_JSON_MAX_LEVELS)
        return tl_fail(p->error, "line %d: brackets nest more than %d deep. Flatten the file.",
                       p->token.line, TL_JSON_MAX_LEVELS);
    bool is_object = *p->token.start == '{';
    container->type = is_object ? TL_JSON_OBJECT : TL_JSON_ARRAY;
    container->text = is_object ? "{…}" : "[…]";
    const tl_json_value *outer = p->container;
    p->container = container;
    bool ok = advance(p);
    for (tl_json_value **link = &container->first;
         ok && *p->token.start != closing_bracket(container);) {
        const char *key = "";
        container->count++;
        if (p->unused) {
            *link = p->unused;
            link = &p->unused->next;
        }
        ok = (!is_object || parse_key(p, &key)) && parse_value(p, key, end_line) &&
             parse_comma(p, *end_line);
    }
    p->container = outer;
    p->depth--;
    *end_line = p->token.line;
    return ok && advance(p);
}

/* NOLINTNEXTLINE(misc-no-recursion): TL_JSON_MAX_LEVELS limits the depth. */
static bool parse_value(parser *p, const char *key, int *end_line) {
    if (++p->count > p->max_count)
        return tl_fail(p->error, "line %d: the file has more than %d values. Make it smaller.",
                       p->token.line, p->max_count);
    tl_json_value discarded;
    tl_json_value *value = p->unused ? p->unused++ : &discarded;
    *value = (tl_json_value){.type = TL_JSON_STRING, .line = p->token.line, .key = key};
    *end_line = p->token.line;
    char first = *p->token.start;
    if (first == '{' || first == '[')
        return parse_container(p, value, end_line);
    return first == '"' ? parse_string(p, &value->text) : parse_literal(p, value);
}

static bool parse_file(parser *p) {
    if (!advance(p))
        return false;
    const char *start = p->token.start;
    if (!*start)
        return tl_fail(p->error, "the file is empty, where JSON was expected.");
    if (*start == '<')
        return tl_fail(p->error,
                       "line %d: this is an HTML page or XML, where JSON was expected. Check the "
                       "address, and link to the raw file.",
                       p->token.line);
    if (strncmp(start, "{\\rtf", 5) == 0)
        return tl_fail(p->error, "line %d: this is rich text. Save it as plain text.",
                       p->token.line);
    if (*start != '{' && *start != '[')
        return fail_at_token(p, "JSON, which starts with {");
    return parse_value(p, "", &(int){0}) &&
           (p->token.kind == TL_TOKEN_END ||
            fail_at_token(p, "nothing after the last closing bracket"));
}

static bool build_tree(tl_json *json, int max_values, tl_error *error) {
    parser first = {.token = tl_json_start(json->text), .max_count = max_values, .error = error};
    parser second = first;
    if (!parse_file(&first))
        return false;
    second.unused = json->root =
        calloc((size_t)(first.count - first.key_count), sizeof *json->root);
    return json->root ? parse_file(&second) : tl_fail(error, "out of memory.");
}

bool tl_read_json(const uint8_t *bytes, size_t size, int max_values, tl_json *json,
                  tl_error *error) {
    *json = (tl_json){0};
    if (size > TL_JSON_MAX_BYTES)
        return tl_fail(error, "the JSON is over %d MB. Make it smaller.", TL_JSON_MAX_BYTES >> 20);
    json->text = tl_plain_text(bytes, size, error);
    if (json->text && build_tree(json, max_values, error))
        return true;
    tl_json_free(json);
    return false;
}
