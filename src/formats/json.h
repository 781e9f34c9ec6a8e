/* A JSON reader for files that people write by hand. It accepts any line ends, line and block
 * comments, and trailing commas. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { TL_JSON_MAX_BYTES = 256 << 20, TL_JSON_MAX_LEVELS = 64 };

typedef enum {
    TL_JSON_NULL,
    TL_JSON_BOOLEAN,
    TL_JSON_NUMBER,
    TL_JSON_STRING,
    TL_JSON_ARRAY,
    TL_JSON_OBJECT,
} tl_json_type;

typedef struct tl_json_value {
    tl_json_type type;
    int line;
    const char *key; /* empty unless the value is a member of an object */
    /* For a string, this is its content in UTF-8. For other types, it is the text to show in error
     * messages. */
    const char *text;
    double number;                      /* always finite; a boolean is stored as 1 or 0 */
    int count;                          /* the number of items in an array or object */
    struct tl_json_value *first, *next; /* the first child and the next sibling */
} tl_json_value;

typedef struct {
    tl_json_value *root; /* an object or an array */
    char *text;
} tl_json;

/* Parses a JSON file, in time proportional to its size. `max_values` limits the number of keys and
 * values together, and so limits the memory. After a failure there is nothing to free. */
bool tl_read_json(const uint8_t *bytes, size_t size, int max_values, tl_json *json,
                  tl_error *error);
void tl_json_free(tl_json *json);

/* Returns the first member with this key, ignoring case, or NULL. `object` may be a value of any
 * type, or NULL. */
const tl_json_value *tl_json_member(const tl_json_value *object, const char *key);

/* Sets an error such as `line 3: "key" is 5. Expected a list.`, and returns false. */
bool tl_json_refuse(const tl_json_value *value, const char *expected, tl_error *error);

typedef struct {
    char text[160];
} tl_json_path;

/* Returns the path from the root to a value, such as `meshes[2].primitives[0].mode`. The root's
 * path is empty. */
tl_json_path tl_json_path_of(const tl_json *json, const tl_json_value *value);
