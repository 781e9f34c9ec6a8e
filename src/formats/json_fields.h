/* Table-driven reading of hand-written JSON objects, with suggestions for mistyped keys. */
#pragma once

#include "base/vec3.h"
#include "formats/json.h"

/* A word that the format knows. `mistaken` is a word that people often try instead, or NULL. */
typedef struct {
    const char *word, *mistaken;
} tl_keyword;

/* Sets `index` to the keyword that the value names, or keeps it if `value` is NULL. For the error
 * messages, `kind` is a noun such as "shape", and `expected` describes a valid value. */
bool tl_read_keyword(const tl_json_value *value, const char *kind, const char *expected,
                     const tl_keyword *keywords, int count, int *index, tl_error *error);

/* Stores each member of the object in `members`, at the index of its key. `members` must start as
 * all NULL. A member whose value is null is left out. Unknown and repeated keys are errors. */
bool tl_match_members(const tl_json_value *object, const tl_keyword *keys, int count,
                      const tl_json_value **members, tl_error *error);

/* Describes one member. Set exactly one of the destination pointers. If the member is absent, the
 * destination keeps its value. */
typedef struct {
    const char *key;
    double *number;
    double *angle; /* converted from degrees to radians */
    int *whole;
    bool *flag;
    tl_vec3 *vector;
    const tl_json_value **text; /* a number is also accepted as text */
    const tl_json_value **any;
    double minimum, maximum; /* the range of a number; if both are 0, it is ±1e5 */
    bool is_required;
    const char *mistaken;
} tl_field;

enum { TL_MAX_FIELDS = 16 };

bool tl_read_fields(const tl_json_value *object, const tl_field *fields, int count,
                    tl_error *error);

/* Reads a list of exactly `count` numbers. */
bool tl_read_numbers(const tl_json_value *list, double minimum, double maximum, double *numbers,
                     int count, tl_error *error);

/* Checks that the value is a list of at most `maximum` items. NULL counts as an empty list. */
bool tl_check_list(const tl_json_value *list, int maximum, tl_error *error);
