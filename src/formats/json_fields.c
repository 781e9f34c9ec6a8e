/* Reads the members of a JSON object into C variables, with checks of type and range. */
#include "formats/json_fields.h"

#include "base/angle.h"
#include "base/scan.h"
#include "base/suggest.h"

#include <assert.h>
#include <stdio.h>

#define DEFAULT_LIMIT 1e5

/* Returns the index of the keyword, ignoring case and accepting the American spellings of colour
 * and centre. For an unknown word it returns −1, and the error suggests a similar keyword and lists
 * all valid ones. */
static int find_keyword(int line, const char *kind, const char *text, const tl_keyword *keywords,
                        int count, tl_error *error) {
    const char *british = tl_is_word(text, "color")    ? "colour"
                          : tl_is_word(text, "colors") ? "colours"
                          : tl_is_word(text, "center") ? "centre"
                                                       : text;
    for (int i = 0; i < count; i++)
        if (tl_is_word(british, keywords[i].word))
            return i;

    tl_suggestion suggestion = tl_suggestion_for(text);
    for (int i = 0; i < count; i++) {
        tl_suggest(&suggestion, keywords[i].word);
        tl_suggest_for_word(&suggestion, keywords[i].word, keywords[i].mistaken);
    }
    tl_fail(error, "line %d: unknown %s %s.", line, kind, tl_quote(text).text);
    tl_fail_with_suggestion(error, &suggestion);
    tl_fail_more(error, " The %ss here are", kind);
    for (int i = 0; i < count; i++)
        tl_fail_more(error, " %s%c", keywords[i].word, i + 1 < count ? ',' : '.');
    return -1;
}

bool tl_read_keyword(const tl_json_value *value, const char *kind, const char *expected,
                     const tl_keyword *keywords, int count, int *index, tl_error *error) {
    if (value && value->type != TL_JSON_STRING)
        return tl_json_refuse(value, expected, error);
    if (value)
        *index = find_keyword(value->line, kind, value->text, keywords, count, error);
    return *index >= 0;
}

bool tl_match_members(const tl_json_value *object, const tl_keyword *keys, int count,
                      const tl_json_value **members, tl_error *error) {
    for (const tl_json_value *member = object->first; member; member = member->next) {
        int index = find_keyword(member->line, "key", member->key, keys, count, error);
        if (index < 0)
            return false;
        if (members[index])
            return tl_fail(error, "line %d: \"%s\" is given twice, first on line %d. Remove one.",
                           member->line, keys[index].word, members[index]->line);
        members[index] = member;
    }
    for (int i = 0; i < count; i++)
        if (members[i] && members[i]->type == TL_JSON_NULL)
            members[i] = NULL;
    return true;
}

static bool check_number(const tl_json_value *value, double minimum, double maximum, bool is_whole,
                         tl_error *error) {
    double n = value->number;
    if (value->type == TL_JSON_NUMBER && n >= minimum && n <= maximum &&
        (!is_whole || n == floor(n)))
        return true;
    char expected[96];
    snprintf(expected, sizeof expected, "a %snumber from %g to %g", is_whole ? "whole " : "",
             minimum, maximum);
    tl_json_refuse(value, expected, error);
    const char *text = value->text;
    if (value->type == TL_JSON_STRING && tl_scan_number(&text, &n) && !*text)
        tl_fail_more(error, " Remove the quotes.");
    return false;
}

bool tl_read_numbers(const tl_json_value *list, double minimum, double maximum, double *numbers,
                     int count, tl_error *error) {
    if (list->type != TL_JSON_ARRAY || list->count != count) {
        char expected[48];
        snprintf(expected, sizeof expected, "%d numbers in square brackets", count);
        return tl_json_refuse(list, expected, error);
    }
    for (const tl_json_value *item = list->first; item; item = item->next) {
        tl_json_value named = *item;
        named.key = list->key;
        if (!check_number(&named, minimum, maximum, false, error))
            return false;
        *numbers++ = item->number;
    }
    return true;
}

bool tl_check_list(const tl_json_value *list, int maximum, tl_error *error) {
    char expected[64];
    snprintf(expected, sizeof expected, "a list in square brackets, of at most %d", maximum);
    return !list || (list->type == TL_JSON_ARRAY && list->count <= maximum) ||
           tl_json_refuse(list, expected, error);
}

static bool read_field(const tl_json_value *value, const tl_field *field, tl_error *error) {
    bool has_limits = field->minimum < field->maximum;
    double minimum = has_limits ? field->minimum : -DEFAULT_LIMIT;
    double maximum = has_limits ? field->maximum : DEFAULT_LIMIT;
    double v[3] = {0};
    if (field->text && value->type != TL_JSON_STRING && value->type != TL_JSON_NUMBER)
        return tl_json_refuse(value, "a name in double quotes", error);
    if (field->flag && value->type != TL_JSON_BOOLEAN)
        return tl_json_refuse(value, "true or false", error);
    if (field->vector && !tl_read_numbers(value, minimum, maximum, v, 3, error))
        return false;
    if ((field->number || field->angle || field->whole) &&
        !check_number(value, minimum, maximum, field->whole, error))
        return false;
    if (field->number)
        *field->number = value->number;
    else if (field->angle)
        *field->angle = value->number * TL_DEGREE;
    else if (field->whole)
        *field->whole = (int)value->number;
    else if (field->flag)
        *field->flag = value->number != 0;
    else if (field->vector)
        *field->vector = (tl_vec3){v[0], v[1], v[2]};
    else
        *(field->text ? field->text : field->any) = value;
    return true;
}

bool tl_read_fields(const tl_json_value *object, const tl_field *fields, int count,
                    tl_error *error) {
    assert(count <= TL_MAX_FIELDS);
    if (object->type != TL_JSON_OBJECT)
        return tl_json_refuse(object, "an object in curly brackets", error);
    tl_keyword keys[TL_MAX_FIELDS] = {0};
    const tl_json_value *members[TL_MAX_FIELDS] = {0};
    for (int i = 0; i < count; i++)
        keys[i] = (tl_keyword){fields[i].key, fields[i].mistaken};
    if (!tl_match_members(object, keys, count, members, error))
        return false;
    for (int i = 0; i < count; i++) {
        if (!members[i] && fields[i].is_required)
            return tl_fail(error, "line %d: %s has no \"%s\". Add it.", object->line,
                           *object->key ? tl_quote(object->key).text : "this", fields[i].key);
        if (members[i] && !read_field(members[i], &fields[i], error))
            return false;
    }
    return true;
}
