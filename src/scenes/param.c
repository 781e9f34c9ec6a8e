/* Parses a parameter's value from text. The numeric types are in param_numbers.c. */
#include "scenes/param.h"

#include "base/scan.h"
#include "base/suggest.h"
#include "formats/time_text.h"

#include <stdio.h>
#include <string.h>

int tl_param_part_count(const tl_param *param) {
    int count = 0;
    while (param->parts && param->parts[count].name)
        count++;
    return count;
}

const tl_option *tl_param_option(const tl_param *param, const tl_value *value) {
    for (int i = 0; param->options && param->options[i].name; i++)
        if (value->options >> i & 1)
            return &param->options[i];
    return NULL;
}

static bool parse_switch(const char *text, tl_value *value, tl_error *error) {
    static const char *const words[] = {"on", "off", "true", "false", "yes", "no", "1", "0", ""};
    tl_suggestion suggestion = tl_suggestion_for(text);
    for (int i = 0; i < TL_COUNT(words); i++) {
        value->options = i % 2 == 0;
        if (tl_is_word(text, words[i]))
            return true;
        if (i < 4)
            tl_suggest(&suggestion, words[i]);
    }
    tl_fail(error, "%s is neither on nor off.", tl_quote(text).text);
    return tl_fail_with_suggestion(error, &suggestion);
}

static bool parse_option(const tl_param *param, const char *text, tl_value *value,
                         tl_error *error) {
    tl_suggestion suggestion = tl_suggestion_for(text);
    int count = 0;
    for (; param->options[count].name; count++) {
        if (tl_is_word(text, param->options[count].name)) {
            value->options |= 1U << count;
            return true;
        }
        tl_suggest(&suggestion, param->options[count].name);
        tl_suggest_for_word(&suggestion, param->options[count].name, param->options[count].synonym);
    }
    if (param->type == TL_LIST) {
        value->options |= tl_is_word(text, "all") ? (1U << count) - 1 : 0;
        if (tl_is_word(text, "all") || tl_is_word(text, "none"))
            return true;
        tl_suggest(&suggestion, "all");
        tl_suggest(&suggestion, "none");
    }
    tl_fail(error, "%s is not an option.", tl_quote(text).text);
    tl_fail_with_suggestion(error, &suggestion);
    for (int i = 0; i < count; i++)
        tl_fail_more(error, "%s%s", i ? ", " : " The options: ", param->options[i].name);
    return tl_fail_more(error, "%s.", param->type == TL_LIST ? "; or all, or none" : "");
}

static bool parse_list(const tl_param *param, char *text, tl_value *value, tl_error *error) {
    while (*text) {
        size_t length = strcspn(text, ",; ");
        char *next = text + length + (text[length] != '\0');
        text[length] = '\0';
        if (length > 0 && !parse_option(param, text, value, error))
            return false;
        text = next;
    }
    return true;
}

static bool parse_language(char *text, tl_value *value, tl_error *error) {
    size_t length = 0;
    for (; tl_is_letter(text[length]) || tl_is_digit(text[length]) || text[length] == '-' ||
           text[length] == '_';
         length++)
        value->text[length] = (char)(text[length] == '_' ? '-' : text[length]);
    size_t primary = strcspn(text, "-_");
    bool valid = !text[length] && length <= 35 && primary >= 2 && primary <= 3 &&
                 tl_is_letter(text[0]) && tl_is_letter(text[1]);
    return valid ||
           tl_fail(error, "%s is not a language tag such as en or de-CH.", tl_quote(text).text);
}

static bool parse_instant(const char *text, tl_value *value, tl_error *error) {
    tl_instant instant;
    if (!tl_read_instant(text, &instant, error))
        return false;
    value->numbers[0] = instant.unix_seconds;
    value->numbers[1] = instant.utc_midnight;
    value->is_date = instant.is_date;
    value->is_local = instant.is_local;
    return true;
}

static void keep_text(const char *text, tl_value *value) {
    snprintf(value->text, sizeof value->text, "%s", text);
}

bool tl_param_parse(const tl_param *param, const char *text, tl_value *value, tl_error *error) {
    return tl_param_parse_with(NULL, param, text, value, error);
}

bool tl_param_parse_with(const tl_place_host *host, const tl_param *param, const char *text,
                         tl_value *value, tl_error *error) {
    char tidy[TL_TEXT_SIZE];
    *value = (tl_value){.is_default = !text};
    text = text ? text : param->initial ? param->initial : "";
    if (strlen(text) >= sizeof tidy || !tl_tidy(text, tidy, sizeof tidy))
        return tl_fail(error, "%s is longer than %d bytes.", tl_quote(text).text, TL_TEXT_SIZE - 1);
    value->is_none = (!param->initial && (!*tidy || tl_is_word(tidy, "none"))) ||
                     (param->type == TL_INSTANT && tl_is_word(tidy, "now"));
    if (value->is_none)
        return true;
    if (param->parse)
        return param->parse(host, param, tidy, value, error);
    switch (param->type) {
    case TL_NUMBER:
        if (!param->options || !tl_is_letter(*tidy))
            return tl_parse_number(param, tidy, value, error);
        if (!parse_option(param, tidy, value, error))
            return false;
        value->numbers[0] = tl_param_option(param, value)->value;
        break;
    case TL_VECTOR:
        return param->options && tl_is_letter(*tidy) ? parse_option(param, tidy, value, error)
                                                     : tl_parse_vector(param, tidy, value, error);
    case TL_COLOUR:
        return tl_parse_colour(tidy, value, error);
    case TL_SWITCH:
        return parse_switch(tidy, value, error);
    case TL_CHOICE:
        return parse_option(param, tidy, value, error);
    case TL_LIST:
        return parse_list(param, tidy, value, error);
    case TL_INSTANT:
        return parse_instant(tidy, value, error);
    case TL_LANGUAGE:
        return parse_language(tidy, value, error);
    case TL_TEXT:
    case TL_NODE:
    case TL_ZONE:
        keep_text(tidy, value);
        break;
    case TL_FILE:
    case TL_PICTURE: { /* A file's name is kept exactly as it was given. */
        bool is_option = param->options && parse_option(param, tidy, value, error);
        keep_text(is_option ? tl_param_option(param, value)->name : text, value);
        break;
    }
    }
    return true;
}
