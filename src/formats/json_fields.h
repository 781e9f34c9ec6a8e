/* Table-driven reading of hand-written JSON objects, with suggestions for mistyped keys. */
#pragma once

#include "base/vec3.h"
#include "formats/json.h"

/* A keyword of a file format. `mistaken` is a wrong word that people often write for it, or NULL.
 * It is used only for spelling suggestions. */
typedef struct {
    const char *word, *mistaken;
} tl_keyword;

/* Finds the JSON string `value` among the keywords, and sets `index` to its position. If `value` is
 * NULL, `index` is unchanged. `kind` and `expected` are for error messages: `kind` is a noun such
 * as "shape", and `expected` describes a valid value. */
bool tl_read_keyword(const tl_json_value *value, const char *kind, const char *expected,
                     const tl_keyword *keywords, int count, int *index, tl_error *error);

/* Matches an object's members to a list of keys, ignoring case. The member whose key is keys[i] is
 * stored in members[i], and the caller must first fill `members` with NULL. A member whose value is
 * JSON null counts as absent. Unknown and repeated keys are errors. */
bool tl_match_members(const tl_json_value *object, const tl_keyword *keys, int count,
                      const tl_json_value **members, tl_error *error);

/* Describes one member of a JSON object, and the variable that receives its value. Set exactly one
 * of the pointers from `number` to `any`. If the member is absent, the variable keeps its value. */
typedef struct {
    const char *key;
    double *number;
    double *angle; /* converted from degrees to radians */
    int *whole;    /* for an integer */
    bool *flag;
    tl_vec3 *vector;
    const tl_json_value **text; /* a number is also accepted as text */
    const tl_json_value **any;  /* for a value of any type, which the caller checks */
    /* The allowed range of a number as the file writes it, or of each component of a vector. If
     * both limits are 0, the range is ±1e5. */
    double minimum, maximum;
    bool is_required;
    const char *mistaken; /* a wrong key that people often write, for suggestions; or NULL */
} tl_field;

enum { TL_MAX_FIELDS = 16 };

bool tl_read_fields(const tl_json_value *object, const tl_field *fields, int count,
                    tl_error *error);

/* Reads a list of exactly `count` numbers. */
bool tl_read_numbers(const tl_json_value *list, double minimum, double maximum, double *numbers,
                     int count, tl_error *error);

/* Checks that the value is a list of at most `maximum` items. NULL counts as an empty list. */
bool tl_check_list(const tl_json_value *list, int maximum, tl_error *error);
