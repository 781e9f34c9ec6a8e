#include "formats/json.h"

#include "base/scan.h"
#include "formats/json_syntax.h"
#include "formats/plain_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_include)
#if __has_include(<jsmn.h>)
#define HAS_JSMN
#endif
#endif

#ifdef HAS_JSMN
#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS /* without them, each closing bracket searches all earlier tokens */
#include <jsmn.h>

static unsigned hex_unit(const char *digits) {
    unsigned unit = 0;
    for (int i = 0; i < 4; i++)
        unit = 16 * unit + (unsigned)(tl_is_digit(digits[i]) ? digits[i] - '0'
                                                             : tl_lower(digits[i]) - 'a' + 10);
    return unit;
}

/* In place, as no escape is shorter than what it stands for. */
static void unescape(char *text) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    char *out = text;
    for (const char *c = text; *c;) {
        if (*c != '\\') {
            *out++ = *c++;
        } else if (c[1] != 'u') {
            *out++ = meanings[strchr(letters, c[1]) - letters];
            c += 2;
        } else {
            unsigned unit = hex_unit(c + 2);
            c += 6;
            unsigned joined =
                c[0] == '\\' && c[1] == 'u' ? tl_join_surrogates(unit, hex_unit(c + 2)) : 0;
            c += joined ? 6 : 0;
            out = tl_put_code_point(out, joined ? joined : unit);
        }
    }
    *out = '\0';
}

/* Cuts the token's text out where it lies. */
static tl_json_value value_of(char *file, const jsmntok_t *token) {
    if (token->type == JSMN_OBJECT)
        return (tl_json_value){.type = TL_JSON_OBJECT, .text = "{…}", .count = token->size};
    if (token->type == JSMN_ARRAY)
        return (tl_json_value){.type = TL_JSON_ARRAY, .text = "[…]", .count = token->size};
    char *text = file + token->start;
    file[token->end] = '\0';
    tl_json_value value = {.text = text};
    const char *end = text;
    if (token->type == JSMN_STRING) {
        value.type = TL_JSON_STRING;
        unescape(text);
    } else if (tl_scan_number(&end, &value.number)) {
        value.type = TL_JSON_NUMBER;
        value.number = *end ? INFINITY : value.number; /* an exponent too long to scan */
    } else if (*text != 'n') {
        value.type = TL_JSON_BOOLEAN;
        value.number = *text == 't';
    }
    return value;
}

/* One value for each token. In jsmn a member's parent is its key, and the key's is the object. */
static void link_values(char *text, const jsmntok_t *tokens, int count, tl_json_value *values) {
    for (int i = 0, at = 0, line = 1; i < count; i++) {
        for (; at < tokens[i].start; at++)
            line += text[at] == '\n';
        values[i].line = line;
    }
    for (int i = 0; i < count; i++) {
        int line = values[i].line;
        values[i] = value_of(text, &tokens[i]);
        values[i].line = line;
        values[i].key = "";
    }
    for (int i = count - 1; i > 0; i--) {
        int parent = tokens[i].parent;
        if (tokens[parent].type == JSMN_OBJECT)
            continue;
        if (tokens[parent].type == JSMN_STRING) {
            values[i].key = values[parent].text;
            parent = tokens[parent].parent;
        }
        values[i].next = values[parent].first;
        values[parent].first = &values[i];
    }
}

static bool find_values(tl_json *json, int count, tl_error *error) {
    jsmntok_t *tokens = calloc((size_t)count, sizeof *tokens);
    json->root = calloc((size_t)count, sizeof *json->root);
    jsmn_parser parser;
    jsmn_init(&parser);
    bool ok = false;
    if (!tokens || !json->root) {
        tl_fail(error, "out of memory.");
    } else if (jsmn_parse(&parser, json->text, strlen(json->text), tokens, (unsigned)count) !=
               count) {
        tl_fail(error, "byte %u: this is not JSON.", parser.pos);
    } else {
        link_values(json->text, tokens, count, json->root);
        ok = true;
    }
    for (int i = 0; ok && i < count; i++)
        if (!isfinite(json->root[i].number))
            ok = tl_json_refuse(&json->root[i], "a number with an exponent within ±308", error);
    free(tokens);
    return ok;
}
#else
static bool find_values(tl_json *json, int count, tl_error *error) {
    (void)json;
    (void)count;
    return tl_fail(error,
                   "this build cannot read JSON. Install jsmn (libjsmn-dev) and build again.");
}
#endif

bool tl_read_json(const uint8_t *bytes, size_t size, int max_values, tl_json *json,
                  tl_error *error) {
    *json = (tl_json){0};
    if (size > TL_JSON_MAX_BYTES)
        return tl_fail(error, "the JSON is over %d MB. Make it smaller.", TL_JSON_MAX_BYTES >> 20);
    json->text = tl_plain_text(bytes, size, error);
    int count = json->text ? tl_check_json(json->text, max_values, error) : 0;
    if (count > 0 && find_values(json, count, error))
        return true;
    tl_json_free(json);
    return false;
}

void tl_json_free(tl_json *json) {
    free(json->root);
    free(json->text);
    *json = (tl_json){0};
}

const tl_json_value *tl_json_member(const tl_json_value *object, const char *key) {
    if (!object || object->type != TL_JSON_OBJECT)
        return NULL;
    const tl_json_value *member = object->first;
    while (member && !tl_is_word(member->key, key))
        member = member->next;
    return member;
}

bool tl_json_refuse(const tl_json_value *value, const char *expected, tl_error *error) {
    tl_quoted key = tl_quote(value->key);
    tl_quoted quoted = tl_quote(value->text);
    tl_fail(error, "line %d: %s is ", value->line, *value->key ? key.text : "an item");
    if (value->type == TL_JSON_ARRAY)
        tl_fail_more(error, "a list of %d", value->count);
    else if (value->type == TL_JSON_STRING)
        tl_fail_more(error, "%s", quoted.text);
    else
        tl_fail_more(error, "%.40s", value->text);
    return tl_fail_more(error, ". Expected %s.", expected);
}

/* Values lie in the order of the file, so each is inside the last item that starts before it. */
tl_json_place tl_json_place_of(const tl_json *json, const tl_json_value *value) {
    tl_json_place place = {""};
    for (const tl_json_value *at = json->root; at != value && at->first;) {
        bool is_array = at->type == TL_JSON_ARRAY;
        int index = 0;
        for (at = at->first; at->next && at->next <= value; at = at->next)
            index++;
        size_t used = strlen(place.text);
        size_t capacity = sizeof place.text - used;
        if (is_array)
            snprintf(place.text + used, capacity, "[%d]", index);
        else
            snprintf(place.text + used, capacity, "%s%.40s", used ? "." : "", at->key);
    }
    return place;
}
