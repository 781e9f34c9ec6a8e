/* Reading the members of a JSON object that someone wrote by hand. */
#pragma once

#include "base/vec3.h"
#include "formats/json.h"

/* A word that the format knows, and one that people try in its place, if there is one. */
typedef struct {
    const char *word, *mistaken;
} tl_term;

/* Its index, in either case; or −1. */
int tl_find_term(const char *text, const tl_term *terms, int count);

/* Fails with any term that is near, and a list of all. `kind` is a noun, such as "key". */
bool tl_refuse_term(int line, const char *kind, const char *text, const tl_term *terms, int count,
                    tl_error *error);

/* Puts each member of an object at its key's place in `members`, which starts as all NULL. A member
 * that is null is left out. Unknown and repeated keys are errors. */
bool tl_sort_members(const tl_json_value *object, const tl_term *keys, int count,
                     const tl_json_value **members, tl_error *error);

/* A member, and one place to put it. If it is absent, that place keeps its value. */
typedef struct {
    const char *key;
    double *number;
    double *angle; /* from degrees to radians */
    int *whole;
    bool *flag;
    tl_vec3 *vector;
    const tl_json_value **text; /* a whole number passes for one too */
    const tl_json_value **any;
    double minimum, limit; /* of numbers; both 0 stands for ±1e5 */
    bool is_required;
    const char *mistaken;
} tl_field;

enum { TL_MAX_FIELDS = 16 };

bool tl_read_fields(const tl_json_value *object, const tl_field *fields, int count,
                    tl_error *error);

/* A list of just so many numbers. */
bool tl_read_numbers(const tl_json_value *list, double minimum, double limit, double *numbers,
                     int count, tl_error *error);

/* A list of at most so many items. NULL passes for an empty one. */
bool tl_check_list(const tl_json_value *list, int limit, tl_error *error);
