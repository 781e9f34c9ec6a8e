/* Finding the name that a user most likely meant. */
#pragma once

#include "base/error.h"

#include <limits.h>

typedef struct {
    const char *typed;
    const char *nearest;
    int distance;
} tl_suggestion;

/* Start with this, and offer each valid name in turn to tl_suggest. */
static inline tl_suggestion tl_suggestion_for(const char *typed) {
    return (tl_suggestion){typed, "", INT_MAX};
}

void tl_suggest(tl_suggestion *suggestion, const char *name);

/* Offers a name by another word for it, which may be NULL. */
void tl_suggest_for_word(tl_suggestion *suggestion, const char *name, const char *word);

/* The nearest name, if it is near enough to be what was meant; otherwise NULL. */
const char *tl_likely_name(const tl_suggestion *suggestion);

/* Adds "Did you mean …?" to a message if there is a likely name. Returns false, as tl_fail does. */
bool tl_fail_with_suggestion(tl_error *error, const tl_suggestion *suggestion);
