#include "base/suggest.h"

#include "base/scan.h"

#include <string.h>

enum { LONGEST = 32 };

static int minimum(int a, int b) {
    return a < b ? a : b;
}

/* Letters inserted, dropped, changed or swapped with a neighbour (optimal string alignment). */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strlen(a);
    int columns = minimum((int)strlen(b), LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = minimum(minimum(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (a[i - 1] != tl_lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = minimum(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void tl_suggest_for_word(tl_suggestion *suggestion, const char *name, const char *word) {
    if (!word)
        return;
    char typed[LONGEST + 1] = "";
    for (int i = 0; i < LONGEST && suggestion->typed[i]; i++)
        typed[i] = tl_lower(suggestion->typed[i]);
    int distance = edit_distance(typed, word);
    /* "altitude" is five edits from "cube-altitude", yet nothing is nearer in meaning. */
    if (strlen(typed) >= 3 && (strstr(word, typed) || (strlen(word) >= 4 && strstr(typed, word))))
        distance = minimum(distance, 1);
    /* Of two equally near, the one that the text begins wins: "of" is "off", not "on". */
    distance = 2 * distance - (strncmp(word, typed, strlen(typed)) == 0);
    if (distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

void tl_suggest(tl_suggestion *suggestion, const char *name) {
    tl_suggest_for_word(suggestion, name, name);
}

/* About one letter in three may be wrong. An edit counts as 2. */
const char *tl_likely_name(const tl_suggestion *suggestion) {
    int allowed_edits = (minimum((int)strlen(suggestion->typed), LONGEST) + 1) / 3;
    return allowed_edits > 0 && suggestion->distance <= 2 * allowed_edits ? suggestion->nearest
                                                                          : NULL;
}

bool tl_fail_with_suggestion(tl_error *error, const tl_suggestion *suggestion) {
    const char *name = tl_likely_name(suggestion);
    return name && tl_fail_more(error, " Did you mean %s?", tl_quote(name).text);
}
