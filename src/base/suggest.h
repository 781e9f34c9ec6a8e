/* Finding the name that a user most likely meant. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <string.h>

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

/* Whether at most half of the typed letters would have to change. An edit counts as 2. */
static inline bool tl_is_likely(const tl_suggestion *suggestion) {
    return suggestion->distance <= (int)strlen(suggestion->typed);
}
