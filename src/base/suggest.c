/* Finds the nearest valid name by edit distance, for "Did you mean …?" messages. */
#include "base/suggest.h"

#include "base/scan.h"

#include <string.h>

enum { MAX_LENGTH = 32 };

int tl_edit_distance(const char *a, const char *b) {
    int rows = tl_min((int)strlen(a), MAX_LENGTH);
    int columns = tl_min((int)strlen(b), MAX_LENGTH);
    int cost[MAX_LENGTH + 1][MAX_LENGTH + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = tl_min(tl_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                cost[i - 1][j - 1] + (a[i - 1] != tl_lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = tl_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

static const char *copy_in_lower_case(char copy[MAX_LENGTH + 1], const char *text) {
    int length = 0;
    for (; length < MAX_LENGTH && text[length]; length++)
        copy[length] = tl_lower(text[length]);
    copy[length] = '\0';
    return copy;
}

void tl_suggest_for_word(tl_suggestion *suggestion, const char *name, const char *word) {
    if (!word)
        return;
    char typed[MAX_LENGTH + 1];
    char offered[MAX_LENGTH + 1];
    copy_in_lower_case(typed, suggestion->typed);
    word = copy_in_lower_case(offered, word);
    int distance = tl_edit_distance(typed, word);
    /* If one text contains the other, the distance is at most one edit. For example, "altitude"
     * suggests "cube-altitude". Very short texts are excluded, because they occur in many words. */
    if (strlen(typed) >= 3 && (strstr(word, typed) || (strlen(word) >= 4 && strstr(typed, word))))
        distance = tl_min(distance, 1);
    /* The distance is doubled, and reduced by 1 if the word starts with the typed text. This breaks
     * ties, so that "of" suggests "off" and not "on". */
    distance = 2 * distance - (strncmp(word, typed, strlen(typed)) == 0);
    if (distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

void tl_suggest(tl_suggestion *suggestion, const char *name) {
    tl_suggest_for_word(suggestion, name, name);
}

/* A name is likely if at most about one letter in three is wrong. The limit is doubled, because the
 * stored distance counts each edit as 2. */
const char *tl_likely_name(const tl_suggestion *suggestion) {
    int allowed_edits = (tl_min((int)strlen(suggestion->typed), MAX_LENGTH) + 1) / 3;
    return allowed_edits > 0 && suggestion->distance <= 2 * allowed_edits ? suggestion->nearest
                                                                          : NULL;
}

bool tl_fail_with_suggestion(tl_error *error, const tl_suggestion *suggestion) {
    const char *name = tl_likely_name(suggestion);
    return name && tl_fail_more(error, " Did you mean %s?", tl_quote(name).text);
}
