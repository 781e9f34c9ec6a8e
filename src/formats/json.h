/* JSON as people write it: with any line ends, with comments of both kinds,
 * and with commas after last items. */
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
    const char *key;  /* empty unless it is a member of an object */
    const char *text; /* a string in UTF-8; anything else as a message would show it */
    double number;    /* finite; 1 for true */
    int count;        /* of an array's or an object's items, which are `first`, its `next`, … */
    struct tl_json_value *first, *next;
} tl_json_value;

typedef struct {
    tl_json_value *root; /* an object or an array */
    char *text;
} tl_json;

/* Takes time in proportion to the size. `most_values`, in which keys count too, limits the memory.
 * After a failure there is nothing to free. */
bool tl_read_json(const uint8_t *bytes, size_t size, int max_values, tl_json *json,
                  tl_error *error);
void tl_json_free(tl_json *json);

/* The first member with this key in either case, or NULL. `object` may be any value, or NULL. */
const tl_json_value *tl_json_member(const tl_json_value *object, const char *key);

/* Fails with `line 3: "key" is 5. Expected ` and the words given. */
bool tl_json_refuse(const tl_json_value *value, const char *expected, tl_error *error);

typedef struct {
    char text[160];
} tl_json_place;

/* The way from the root to a value, such as `meshes[2].primitives[0].mode`. Empty for the root. */
tl_json_place tl_json_place_of(const tl_json *json, const tl_json_value *value);
