/* Searches a catalogue by number or name. */
#include "formats/catalogue/reader.h"

#include "base/scan.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const tl_elements *tl_catalogue_nearest(const tl_catalogue *catalogue, uint32_t id,
                                        double unix_seconds) {
    const tl_elements *best = NULL;
    for (const tl_elements *e = catalogue->objects; e < catalogue->objects + catalogue->count; e++)
        if (e->id == id &&
            (!best || fabs(unix_seconds - tl_epoch_of(e)) < fabs(unix_seconds - tl_epoch_of(best))))
            best = e;
    return best;
}

#define SEPARATORS " ()[]-_/.,"

static tl_match match_phrase(const char *name, const char *search) {
    for (const char *start = name; *start; start++) {
        const char *c = start;
        if (tl_lower(*c) == tl_lower(*search) && tl_scan_word(&c, search))
            return start > name ? TL_INNER_MATCH : *c ? TL_START_MATCH : TL_WHOLE_MATCH;
    }
    return TL_NO_MATCH;
}

/* Returns whether two texts are equal when case, spaces and punctuation are ignored. */
static bool has_same_letters(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, SEPARATORS);
        b += strspn(b, SEPARATORS);
        if (!*a || tl_lower(*a) != tl_lower(*b))
            return !*a && !*b;
    }
}

/* Returns whether the search text has several words, each of which starts a word in the name. The
 * order of the words does not matter. */
static bool has_all_words(const char *name, const char *search) {
    int words = 0;
    for (search += strspn(search, SEPARATORS); *search; search += strspn(search, SEPARATORS)) {
        char word[sizeof((tl_elements *)0)->name + 1];
        size_t length = strcspn(search, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", (int)length, search);
        const char *c = name;
        while (*c && !((c == name || strchr(SEPARATORS, c[-1])) &&
                       tl_scan_word(&(const char *){c}, word)))
            c++;
        if (!*c)
            return false;
        search += length;
        words++;
    }
    return words > 1;
}

/* Rates how well a search text matches a name. For example, "iss zarya" is a whole match for ISS
 * (ZARYA), and "noaa19" is a whole match for NOAA 19. */
static tl_match match_name(const char *name, const char *search) {
    if (*name && has_same_letters(name, search))
        return TL_WHOLE_MATCH;
    tl_match match = match_phrase(name, search);
    return match == TL_NO_MATCH && has_all_words(name, search) ? TL_INNER_MATCH : match;
}

tl_match tl_catalogue_match(const tl_elements *object, const char *search) {
    uint32_t id = 0;
    if (!*search || (tl_read_catalogue_number(search, &id) && id == object->id))
        return TL_WHOLE_MATCH;
    return match_name(object->name, search);
}

const tl_elements *tl_catalogue_find(const tl_catalogue *catalogue, const char *wanted,
                                     double unix_seconds, tl_error *error) {
    uint32_t id = 0;
    bool is_number = tl_read_catalogue_number(wanted, &id);
    const tl_elements *best = is_number ? tl_catalogue_nearest(catalogue, id, unix_seconds) : NULL;
    if (best)
        return best;
    tl_match best_match = TL_NO_MATCH;
    for (const tl_elements *e = catalogue->objects; e < catalogue->objects + catalogue->count;
         e++) {
        tl_match match = match_name(e->name, wanted);
        if (match == TL_WHOLE_MATCH && best_match == match && best->id != e->id) {
            tl_fail(error,
                    "satellite: %s names several objects, such as %u and %u. Give the number.",
                    tl_quote(wanted).text, (unsigned)best->id, (unsigned)e->id);
            return NULL;
        }
        best = match > best_match ? e : best;
        best_match = match > best_match ? match : best_match;
    }
    if (best_match == TL_WHOLE_MATCH)
        return tl_catalogue_nearest(catalogue, best->id, unix_seconds);
    tl_fail(error, "satellite: %s is not among the file's %d objects.", tl_quote(wanted).text,
            catalogue->count);
    if (best && !tl_is_digit(*wanted))
        tl_fail_more(error, " Did you mean %u, %s?", (unsigned)best->id, tl_quote(best->name).text);
    return NULL;
}
