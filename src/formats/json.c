/* Looks up values in a parsed JSON tree, and describes them in error messages. */
#include "formats/json.h"

#include "base/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* The values are stored in one array, in file order. So at each level of the tree, the wanted value
 * is inside the last child whose address is not greater than the value's address. */
tl_json_path tl_json_path_of(const tl_json *json, const tl_json_value *value) {
    tl_json_path path = {""};
    for (const tl_json_value *at = json->root; at != value && at->first;) {
        bool is_array = at->type == TL_JSON_ARRAY;
        int index = 0;
        for (at = at->first; at->next && at->next <= value; at = at->next)
            index++;
        size_t used = strlen(path.text);
        size_t capacity = sizeof path.text - used;
        if (is_array)
            snprintf(path.text + used, capacity, "[%d]", index);
        else
            snprintf(path.text + used, capacity, "%s%.40s", used ? "." : "", at->key);
    }
    return path;
}
