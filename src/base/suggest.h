/* Spelling suggestions: finds the valid name that a user most likely meant. */
#pragma once

#include "base/error.h"

#include <limits.h>

/* Counts the insertions, deletions, substitutions and swaps of adjacent letters that turn one text
 * into the other (the optimal string alignment distance). `a` must be in lower case. Only the first
 * 32 bytes are compared. */
int tl_edit_distance(const char *a, const char *b);

typedef struct {
    const char *typed;   /* the text that the user wrote */
    const char *nearest; /* the closest valid name so far */
    int distance;        /* about twice the edit distance between the two */
} tl_suggestion;

/* Starts a search for the name nearest to `typed`. The caller then passes each valid name to
 * tl_suggest(). */
static inline tl_suggestion tl_suggestion_for(const char *typed) {
    return (tl_suggestion){typed, "", INT_MAX};
}

void tl_suggest(tl_suggestion *suggestion, const char *name);

/* Like tl_suggest(), but compares the typed text with `word`, a synonym of `name`. If they are
 * close, `name` is suggested. A NULL `word` is ignored. */
void tl_suggest_for_word(tl_suggestion *suggestion, const char *name, const char *word);

/* Returns the nearest name if it is close enough to be what was meant, and otherwise NULL. */
const char *tl_likely_name(const tl_suggestion *suggestion);

/* Appends "Did you mean …?" to the message if there is a likely name. Always returns false. */
bool tl_fail_with_suggestion(tl_error *error, const tl_suggestion *suggestion);
